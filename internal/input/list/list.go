// Package list reads lists of inputs as people save them, a row at a time.
//
// A plain list has a path or URL on each line. A table is CSV whose header has a url or a path column, and the lines
// above that header are its title. An index is a table with the columns by which Common Crawl locates a record.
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
	Line int
	Path string // a path or a URL; in an index, that of the archive
	URL  string // the url column

	Offset, Length int64 // of the record, in an index; elsewhere Length is 0

	Title bool  // the line is above the header
	Err   error // what is wrong with the line. The rows after it are still good
}

// Text returns a file as UTF-8 if it has a byte order mark, and otherwise as it is.
func Text(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

var (
	errBinary   = errors.New("not a list but binary data; save a spreadsheet as CSV, and UTF-16 with a byte order mark")
	errJSON     = errors.New("not a list but JSON")
	errNoHeader = errors.New("it has columns, but no header that names one of them url or path")
	errTab      = errors.New("it has columns, but the list has no header that names one of them url or path")
)

// maxTitle is how many lines are searched for a header.
const maxTitle = 30

// Rows yields the rows of a list's [Text]. An error is the last thing that it yields.
// The file's name tells only whether it is meant to be a table.
func Rows(text io.Reader, name string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		lines := newLines(text)
		table, above, err := findHeader(lines)
		if err == nil && table == nil {
			err = checkPlain(above, name)
		}
		if err != nil {
			yield(Row{}, err)
			return
		}
		if table == nil {
			lines.unread(above)
		} else {
			for _, l := range above {
				if !strings.HasPrefix(l.text, "sep=") && !yield(Row{Line: l.number, Title: true}, nil) {
					return
				}
			}
		}
		for l, ok := lines.next(); ok; l, ok = lines.next() {
			row, wanted := rowOf(l, table, lines)
			row.Line = l.number
			if wanted && !yield(row, nil) {
				return
			}
		}
		if lines.err != io.EOF {
			yield(Row{}, lines.err)
		}
	}
}

// findHeader reads up to a table's header, or until it is plain that there is none. It also returns the other lines
// that it read, but for comments and empty ones.
func findHeader(lines *lines) (_ *table, above []line, _ error) {
	for len(above) < maxTitle {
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
		if l.err != nil || !isComment(l.text) && !isEmpty(l.text) {
			above = append(above, l)
		}
		if isInput(trim(l.text)) {
			break
		}
	}
	return nil, above, nil
}

// isInput reports whether a line is surely an input, and not a title.
func isInput(text string) bool {
	return weburl.IsHTTP(text) || !strings.ContainsAny(text, " ,;\t#") && sniff.ByName(text) != sniff.Unknown
}

// checkPlain refuses a file with no header whose first lines show that it is not a plain list either.
func checkPlain(first []line, name string) error {
	if len(first) == 0 {
		return nil
	}
	start := unquote(trim(first[0].text))
	if start == "{" || start == "[" || strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, `["`) ||
		strings.HasPrefix(start, "[{") {
		return errJSON
	}
	extension := sniff.Extension(name)
	namedTable := extension == ".csv" || extension == ".tsv"
	for _, delimiter := range delimiters {
		cells, _ := split(strings.TrimRight(first[0].text, delimiters+" "), delimiter)
		if len(cells) < 2 {
			continue
		}
		// A path or a URL may have a comma, so it takes more than that.
		last := first[len(first)-1].text
		headsURLs := !weburl.IsHTTP(start) && sniff.ByName(start) == sniff.Unknown &&
			strings.Contains(last, "://") && strings.ContainsRune(last, delimiter)
		if namedTable || headsURLs {
			return errNoHeader
		}
	}
	return nil
}

// rowOf reads the row that starts on a line. A comment or an empty line is not wanted.
func rowOf(l line, table *table, more *lines) (_ Row, wanted bool) {
	switch {
	case l.err != nil:
		return Row{Err: l.err}, true
	case isEmpty(l.text):
		return Row{}, false
	case table != nil && table.width > 1:
		return table.row(l.text, more)
	case isComment(l.text):
		return Row{}, false
	}
	text := unquote(withoutRemark(trim(l.text)))
	if table != nil {
		return table.rowOfCells([]string{text}) // with one column, a comma is a part of the cell
	}
	if strings.Contains(text, "\t") {
		return Row{Err: errTab}, true
	}
	return Row{Path: text}, text != ""
}

func isComment(text string) bool { return strings.HasPrefix(trim(text), "#") }

// isEmpty is also true of a spreadsheet's empty row.
func isEmpty(text string) bool {
	return strings.Trim(trim(text), delimiters+` "`) == "" && !hasOddQuotes(text)
}

// withoutRemark cuts a comment from the end of a line. A path may have " #" in it, but a URL has no space.
func withoutRemark(text string) string {
	marks := []string{" # ", "\t#"}
	if weburl.IsHTTP(text) {
		marks[0] = " #"
	}
	for _, mark := range marks {
		text, _, _ = strings.Cut(text, mark)
	}
	return trim(text)
}

// unquote undoes the quotes that a spreadsheet, or a file manager's "copy as path", puts around a whole line.
func unquote(text string) string {
	if !strings.HasPrefix(text, `"`) {
		return text
	}
	if cells, err := split(text, ','); err == nil && len(cells) == 1 {
		return cells[0]
	}
	return text
}
