package list

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

const delimiters = ",;\t|"

// The columns that are read.
const (
	urlColumn     = "url"
	pathColumn    = "path"
	archiveColumn = "warc_filename"
	offsetColumn  = "warc_record_offset"
	lengthColumn  = "warc_record_length"
)

// A table is what a header says of the rows below it.
type table struct {
	delimiter rune
	width     int
	columns   map[string]int // the places of those that are read
}

// tableOf returns the table that a line is the header of, or nil.
func tableOf(header string) (*table, error) {
	if weburl.IsHTTP(trim(header)) {
		return nil, nil // a URL may end in ",url"
	}
	for _, delimiter := range delimiters {
		cells, _ := split(header, delimiter)
		if len(cells) == 0 || isComment(cells[0]) && cells[0] != "#" { // a column of numbers may be called #
			continue
		}
		t := &table{delimiter: delimiter, width: len(cells), columns: map[string]int{}}
		for i, cell := range cells {
			name := columnName(cell)
			if _, twice := t.columns[name]; twice {
				return nil, fmt.Errorf("its header has two %s columns", name)
			}
			if slices.Contains([]string{urlColumn, pathColumn, archiveColumn, offsetColumn, lengthColumn}, name) {
				t.columns[name] = i
			}
		}
		if t.has(urlColumn) || t.has(pathColumn) || t.has(archiveColumn) {
			return t, t.checkIndex()
		}
	}
	return nil, nil
}

func columnName(cell string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(cell), " ", "_"), "-", "_")
}

func (t *table) has(column string) bool {
	_, found := t.columns[column]
	return found
}

// checkIndex refuses a part of an index, whose URLs would otherwise be fetched from the live web.
func (t *table) checkIndex() error {
	index := []string{archiveColumn, offsetColumn, lengthColumn}
	if !slices.ContainsFunc(index, t.has) {
		return nil
	}
	for _, column := range index {
		if !t.has(column) {
			return fmt.Errorf("it is an index of archives, but has no %s column", column)
		}
	}
	return nil
}

var errQuote = errors.New("a quoted cell does not end where it should")

// row reads the row that starts with a line, and takes more lines if a quoted cell goes on.
func (t *table) row(text string, more *lines) (_ Row, wanted bool) {
	cells, err := split(text, t.delimiter)
	// Another column may start with a #, as a number or a colour does, but then the row is whole.
	if isComment(text) && (len(cells) != t.width || t.readsFirstColumn()) {
		return Row{}, false
	}
	if err != nil && hasOddQuotes(text) {
		cells, err = t.splitLines(text, more)
	}
	if err != nil {
		return Row{Err: errQuote}, true
	}
	if len(cells) > t.width && strings.Join(cells[t.width:], "") != "" {
		return Row{Err: fmt.Errorf("it has %d cells and the header has %d; quote a cell that has %q in it",
			len(cells), t.width, t.delimiter)}, true
	}
	return t.rowOfCells(cells)
}

func (t *table) readsFirstColumn() bool {
	for _, place := range t.columns {
		if place == 0 {
			return true
		}
	}
	return false
}

func hasOddQuotes(text string) bool { return strings.Count(text, `"`)%2 == 1 }

// splitLines reads on to the line that closes a quote. If that makes no row, the quote was a stray one, and the lines
// are given back, so that it costs only its own.
func (t *table) splitLines(first string, more *lines) ([]string, error) {
	var taken []line
	row := []byte(first)
	for len(row) < maxRow {
		l, ok := more.next()
		if !ok {
			break
		}
		taken = append(taken, l)
		row = append(append(row, '\n'), l.text...)
		if !hasOddQuotes(l.text) {
			continue
		}
		if cells, err := split(string(row), t.delimiter); err == nil && len(cells) <= t.width {
			return cells, nil
		}
		break
	}
	more.unread(taken)
	return nil, errQuote
}

func (t *table) rowOfCells(cells []string) (row Row, wanted bool) {
	cell := func(column string) string {
		if place, found := t.columns[column]; found && place < len(cells) {
			return cells[place]
		}
		return ""
	}
	isHeader := true // again, where files were joined
	for column := range t.columns {
		isHeader = isHeader && columnName(cell(column)) == column
	}
	if isHeader {
		return Row{}, false
	}
	row = Row{Path: cell(pathColumn), URL: cell(urlColumn)}
	if !t.has(archiveColumn) {
		return row, true
	}
	row.Path = cell(archiveColumn)
	if row.Path == "" {
		return Row{Err: errors.New("it has no " + archiveColumn)}, true
	}
	offset, offsetErr := byteCount(offsetColumn, cell(offsetColumn), 0)
	length, lengthErr := byteCount(lengthColumn, cell(lengthColumn), 1)
	if err := cmp.Or(offsetErr, lengthErr); err != nil {
		return Row{Err: err}, true
	}
	row.Offset = offset
	row.Length = length
	return row, true
}

// byteCount reads a whole number, which a data frame may have written with ".0".
func byteCount(column, cell string, least int64) (int64, error) {
	count, err := strconv.ParseInt(strings.TrimSuffix(cell, ".0"), 10, 62)
	if err != nil || count < least {
		return 0, fmt.Errorf("its %s is %.40q, and must be a number of bytes in plain digits", column, cell)
	}
	return count, nil
}

// split returns the trimmed cells of one row.
func split(text string, delimiter rune) (cells []string, err error) {
	if strings.Contains(text, `"`) {
		text = strings.TrimRight(strings.TrimPrefix(text, "\uFEFF"), " ")
		cells, err = splitQuoted(text, delimiter, false)
		if errors.Is(err, csv.ErrBareQuote) { // as in 5" nails
			cells, err = splitQuoted(text, delimiter, true)
		}
	} else {
		cells = strings.Split(text, string(delimiter))
	}
	if err != nil {
		return nil, err
	}
	for i := range cells {
		cells[i] = trim(cells[i])
	}
	return cells, nil
}

func splitQuoted(text string, delimiter rune, bareQuotes bool) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = delimiter
	reader.LazyQuotes = bareQuotes
	reader.TrimLeadingSpace = delimiter != '\t' // it would take an empty cell for space
	return reader.Read()
}
