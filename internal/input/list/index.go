package list

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// recordColumns name the cells that locate a record: its archive, its offset and its length.
type recordColumns [3]string

var (
	columnarIndex = recordColumns{"warc_filename", "warc_record_offset", "warc_record_length"}
	cdxIndex      = recordColumns{"filename", "offset", "length"}
)

// indexOf returns the columns by which a header locates records, or nil. It refuses a part of an index, whose URLs
// would otherwise be fetched from the live web.
func indexOf(has func(column string) bool) (*recordColumns, error) {
	var index *recordColumns
	switch {
	case has(columnarIndex[0]), has(columnarIndex[1]), has(columnarIndex[2]):
		index = &columnarIndex
	// A list of the user's own may well have a file name or a length.
	case has("urlkey"), has("offset") && has("filename"), has("offset") && has("length") && has("timestamp"):
		index = &cdxIndex
	default:
		return nil, nil
	}
	for _, column := range index {
		if !has(column) {
			return nil, fmt.Errorf("it is an index of archives, but has no %s column", column)
		}
	}
	return index, nil
}

// row returns the row of an index that has these cells.
func (c *recordColumns) row(cell func(column string) string) Row {
	row := Row{Path: cell(c[0]), URL: cell(urlColumn)}
	if row.Path == "" {
		return Row{Err: errors.New("it has no " + c[0])}
	}
	offset, offsetErr := byteCount(c[1], cell(c[1]), 0)
	length, lengthErr := byteCount(c[2], cell(c[2]), 1)
	if err := cmp.Or(offsetErr, lengthErr); err != nil {
		return Row{Err: err}
	}
	row.Offset = offset
	row.Length = length
	return row
}

// byteCount reads a whole number, which a data frame may have written with ".0".
func byteCount(column, cell string, least int64) (int64, error) {
	count, err := strconv.ParseInt(strings.TrimSuffix(cell, ".0"), 10, 62)
	if err != nil || count < least {
		return 0, fmt.Errorf("its %s is %.40q, and must be a number of bytes in plain digits", column, cell)
	}
	return count, nil
}

// isCDX reports whether a line is one of a CDX server's JSON, or of a CDXJ file, where a key and a time come first.
func isCDX(line string) bool {
	if !strings.Contains(line, `"offset"`) {
		return false
	}
	cell, err := cdxCells(line)
	return err == nil && cell("filename") != ""
}

func cdxRow(line string) Row {
	cell, err := cdxCells(line)
	if err != nil {
		return Row{Err: fmt.Errorf("it is not a line of an index: %w", err)}
	}
	return cdxIndex.row(cell)
}

func cdxCells(line string) (cell func(column string) string, _ error) {
	object := trim(line)
	if !strings.HasPrefix(object, "{") {
		object = object[strings.Index(object, " {")+1:]
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(object), &members); err != nil {
		return nil, err
	}
	return func(column string) (text string) {
		if json.Unmarshal(members[column], &text) != nil {
			return string(members[column]) // a number
		}
		return text
	}, nil
}
