package list

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

const delimiters = ",;\t|"

// The columns that say where a page is, besides those of an index.
const (
	urlColumn  = "url"
	pathColumn = "path"
)

// A table is what a header says of the rows below it.
type table struct {
	delimiter rune
	width     int
	columns   map[string]int // the places of those that say where a page is
	index     *recordColumns // or nil
	others    []otherColumn
}

// An otherColumn is one of the user's own.
type otherColumn struct {
	name  string
	place int
}

// tableOf returns the table that a line is the header of, or nil.
func tableOf(header string) (*table, error) {
	if text := trim(header); weburl.IsHTTP(text) || isJSON(text) || isCDX(text) {
		return nil, nil // a URL may end in ",url"
	}
	for _, delimiter := range delimiters {
		cells, _ := split(header, delimiter)
		if len(cells) == 0 {
			continue
		}
		if isComment(cells[0]) && cells[0] != "#" { // a column of numbers may be called #
			continue
		}
		if t, err := newTable(cells, delimiter); t != nil || err != nil {
			return t, err
		}
	}
	return nil, nil
}

func newTable(header []string, delimiter rune) (*table, error) {
	names := make([]string, len(header))
	for i, cell := range header {
		names[i] = columnName(cell)
	}
	has := func(column string) bool { return slices.Contains(names, column) }
	hasCDXPlace := has(cdxIndex[0]) && has(cdxIndex[1])
	hasPlace := has(urlColumn) || has(pathColumn) || has(columnarIndex[0]) || hasCDXPlace
	if !hasPlace {
		return nil, nil
	}
	index, err := indexOf(has)
	if err != nil {
		return nil, err
	}
	t := &table{delimiter: delimiter, width: len(header), columns: map[string]int{}, index: index}
	copies := map[string]int{}
	for i, name := range names {
		_, isRepeat := t.columns[name]
		switch {
		case isRepeat:
			return nil, fmt.Errorf("its header has two %s columns", name)
		case name == urlColumn, name == pathColumn, index != nil && slices.Contains(index[:], name):
			t.columns[name] = i
		case name != "" && len(t.others) < maxOtherColumns:
			t.others = append(t.others, otherColumn{name: uniqueName(header[i], copies), place: i})
		case name != "":
			return nil, fmt.Errorf("its header has more than %d columns", maxOtherColumns)
		}
	}
	return t, nil
}

const maxOtherColumns = 1000

// uniqueName numbers the further columns of one name: note, note_2.
func uniqueName(name string, copies map[string]int) string {
	copies[name]++
	if n := copies[name]; n > 1 {
		return uniqueName(fmt.Sprintf("%s_%d", name, n), copies)
	}
	return name
}

func columnName(cell string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(cell), " ", "_"), "-", "_")
}

func (t *table) otherNames() (names []string) {
	if t == nil {
		return nil
	}
	for _, column := range t.others {
		names = append(names, column.name)
	}
	return names
}

var errQuote = errors.New("a quoted cell does not end where it should")

// row reads the row that starts with a line, and takes more lines if a quoted cell goes on.
func (t *table) row(text string, more *lines) (_ Row, wanted bool) {
	cells, err := split(text, t.delimiter)
	// A first cell of the user's own may start with #, as in "#1 lamp,URL". Such a line is a row, and no comment.
	looksLikeRow := len(cells) == t.width || t.namesPage(text)
	isRow := looksLikeRow && !t.readsFirstColumn()
	if isComment(text) && !isRow {
		return Row{Comment: true}, !isSureComment(text)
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

// namesPage reports whether a line has a URL or a page's file in the right cell, whatever its quotes.
func (t *table) namesPage(text string) bool {
	cells := strings.Split(text, string(t.delimiter))
	for _, column := range []string{urlColumn, pathColumn} {
		place, found := t.columns[column]
		if !found || place >= len(cells) {
			continue
		}
		if cell := strings.Trim(trim(cells[place]), `"`); isAddress(cell) || sniff.ByName(cell) != sniff.Unknown {
			return true
		}
	}
	return false
}

func hasOddQuotes(text string) bool { return strings.Count(text, `"`)%2 == 1 }

// splitLines reads on to the line that closes a quote. If that makes no row, or takes in a line that is a row by
// itself, the quote was a stray one. The lines are then given back, so that it costs only its own.
func (t *table) splitLines(first string, more *lines) ([]string, error) {
	var taken []line
	row := []byte(first)
	startsWhole := t.namesPage(first)
	for len(row) < maxRow {
		l, ok := more.next()
		if !ok {
			break
		}
		taken = append(taken, l)
		if startsWhole && strings.ContainsRune(l.text, t.delimiter) && t.namesPage(l.text) {
			break
		}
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
	if t.index != nil {
		row = t.index.row(cell)
	}
	if len(t.others) > 0 {
		row.Cells = make([]string, len(t.others))
	}
	for i, column := range t.others {
		if column.place < len(cells) {
			row.Cells[i] = cells[column.place]
		}
	}
	return row, true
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
