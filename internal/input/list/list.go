// Package list reads lists of inputs as people save them, a row at a time.
//
// A plain list has a path or URL on each line. A table is CSV whose header has a url or a path column, and the lines
// above that header are its title. An index locates records in archives: it is a table with the columns for that, or
// the JSON lines of a CDX server.
package list

import (
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A Row is what one line asks for. A row of a table with no Path and no URL asks for nothing.
type Row struct {
	Line  int
	Path  string   // a path or a URL; in an index, that of the archive
	URL   string   // the url column
	Cells []string // of [List.Columns]

	Offset, Length int64 // of the record, in an index; elsewhere Length is 0

	Title   bool  // the line is above the header
	Comment bool  // the line starts with #, but may have been meant as a row
	Err     error // what is wrong with the line. The rows after it are still good
}

// Text returns a file as UTF-8 if it has a byte order mark, and otherwise as it is.
func Text(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

var errBinary = errors.New("not a list but binary data; save a spreadsheet as CSV, and UTF-16 with a byte order mark")

// maxTitle is how many lines are searched for a header.
const maxTitle = 30

// A List is one whose form is known.
type List struct {
	Columns []string // the names of the user's own columns, such as an id, as the header has them

	lines *lines
	title []line
	table *table // or nil
	isCDX bool
	err   error // why it has no rows
}

// Open reads a list's [Text] as far as it takes to know its form.
// The file's name tells only whether it is meant to be a table.
func Open(text io.Reader, name string) *List {
	l := &List{lines: newLines(text)}
	var above []line
	l.table, above, l.err = findHeader(l.lines)
	if l.table != nil || l.err != nil {
		l.title = above
		l.Columns = l.table.otherNames()
		return l
	}
	l.lines.unread(above)
	for len(above) > 0 && isComment(above[0].text) {
		above = above[1:]
	}
	l.isCDX = len(above) > 0 && isCDX(above[len(above)-1].text) // the search for a header ends at the first such line
	if !l.isCDX {
		l.table, l.err = tableWithoutHeader(above, l.lines, name)
	}
	return l
}

// Rows opens a list and yields its rows.
func Rows(text io.Reader, name string) iter.Seq2[Row, error] { return Open(text, name).Rows }

// Rows yields each row, once. An error is the last thing that it yields.
func (l *List) Rows(yield func(Row, error) bool) {
	if l.err != nil {
		yield(Row{}, l.err)
		return
	}
	for _, line := range l.title {
		isTitle := !strings.HasPrefix(line.text, "sep=") && !isComment(line.text)
		if isTitle && !yield(Row{Line: line.number, Title: true}, nil) {
			return
		}
	}
	for line, ok := l.lines.next(); ok; line, ok = l.lines.next() {
		row, wanted := l.rowOf(line)
		row.Line = line.number
		if wanted && !yield(row, nil) {
			return
		}
	}
	if l.lines.err != io.EOF {
		yield(Row{}, l.lines.err)
	}
}

// findHeader reads up to a table's header, or until it is plain that there is none. It also returns the other lines
// that it read, except sure comments and empty ones.
func findHeader(lines *lines) (_ *table, above []line, _ error) {
	for titles := 0; titles < maxTitle && len(above) < maxComments; {
		l, ok := lines.next()
		if !ok {
			break
		}
		if len(above) == 0 && l.err == errNUL {
			return nil, nil, errBinary
		}
		if table, err := tableOf(l.text); table != nil || err != nil {
			return table, above, err
		}
		isBlank := l.err == nil && isEmpty(l.text)
		if !isBlank && !isSureComment(l.text) {
			above = append(above, l)
		}
		if isInput(trim(l.text)) {
			break
		}
		if !isBlank && !isComment(l.text) {
			titles++
		}
	}
	return nil, above, nil
}

// maxComments bounds the lines that are held while a header is looked for.
const maxComments = 1000

// isInput reports whether a line is surely an input, and not a title.
func isInput(text string) bool {
	isFile := !strings.ContainsAny(text, " ,;\t#") && sniff.ByName(text) != sniff.Unknown
	return weburl.IsHTTP(text) || isFile || isCDX(text)
}

// rowOf reads the row that starts on a line. A sure comment or an empty line is not wanted.
func (l *List) rowOf(line line) (_ Row, wanted bool) {
	switch {
	case line.err != nil:
		return Row{Err: line.err}, true
	case isEmpty(line.text):
		return Row{}, false
	case l.table != nil && l.table.width > 1:
		return l.table.row(line.text, l.lines)
	case isComment(line.text):
		return Row{Comment: true}, !isSureComment(line.text)
	case l.isCDX:
		return cdxRow(line.text), true
	case l.table != nil: // with one column, a comma is a part of the cell
		return l.table.rowOfCells([]string{unquote(withoutComment(trim(line.text)))})
	}
	return plainRow(line.text)
}

func isComment(text string) bool { return strings.HasPrefix(trim(text), "#") }

// isSureComment reports whether a line is surely a comment, as "# note" is and "#1 lamp.html" is not.
func isSureComment(text string) bool {
	rest := strings.TrimLeft(trim(text), "#")
	hasSpace := rest == "" || rest[0] == ' ' || rest[0] == '\t'
	return isComment(text) && hasSpace
}

// isEmpty is also true of a spreadsheet's empty row.
func isEmpty(text string) bool {
	return strings.Trim(trim(text), delimiters+` "`) == "" && !hasOddQuotes(text)
}
