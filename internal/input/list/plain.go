package list

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A plain list has no header. It may still have come from a spreadsheet, with other cells after each URL. Since a URL
// may have a comma too, only the look of those cells can tell.

var (
	errJSON     = errors.New("not a list but JSON")
	errNoHeader = errors.New("it has columns, but no header that names one of them url or path; " +
		"if each line is one URL, make the first line: url")
	errColumns = errors.New("it has columns, but the list has no header that names one of them url or path; " +
		"if each line is one URL, make the first line: url")
)

// tableWithoutHeader returns the table of a list whose lines are all a URL and further cells, and nil for a plain
// list. It refuses a list that may be either, or is neither. It looks past the lines that were read only if it must.
func tableWithoutHeader(read []line, more *lines, name string) (*table, error) {
	if len(read) == 0 {
		return nil, nil
	}
	start := unquote(trim(read[0].text))
	if isJSON(start) {
		return nil, errJSON
	}
	for _, delimiter := range delimiters {
		cells, _ := split(closeQuote(withoutRemark(read[0].text)), delimiter)
		switch {
		case len(cells) < 2:
		case isAddress(cells[0]):
			if t, err := tableOfURLs(more.peek(maxTitle), delimiter, name); t != nil || err != nil {
				return t, err
			}
		case strings.Join(cells[1:], "") != "":
			// A path may have a comma, so it takes more than that.
			last := read[len(read)-1].text
			headsURLs := sniff.ByName(start) == sniff.Unknown &&
				strings.Contains(last, "://") && strings.ContainsRune(last, delimiter)
			if isNamedTable(name) || headsURLs {
				return nil, errNoHeader
			}
		}
	}
	return nil, nil
}

// closeQuote ends a cell that goes on in the next line.
func closeQuote(text string) string {
	if hasOddQuotes(text) {
		return text + `"`
	}
	return text
}

func isJSON(start string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(start, prefix) }
	return start == "{" || start == "[" || starts(`{"`) || starts(`["`) || starts("[{")
}

func isNamedTable(name string) bool {
	extension := sniff.Extension(name)
	return extension == ".csv" || extension == ".tsv"
}

func isAddress(cell string) bool {
	return weburl.IsHTTP(cell) || strings.Contains(cell, "/") && StartsWithHost(cell)
}

// tableOfURLs judges a list by its first lines, of which the very first has a delimiter after the start of a URL.
func tableOfURLs(sample []line, delimiter rune, name string) (*table, error) {
	t := &table{delimiter: delimiter, columns: map[string]int{pathColumn: 0}}
	var showsColumns, showsURL, hasMore bool
	for _, l := range sample {
		if isComment(l.text) || isEmpty(l.text) {
			continue
		}
		text := closeQuote(withoutRemark(l.text))
		cells, err := split(text, delimiter)
		if err != nil || len(cells) < 2 {
			showsURL = showsURL || err == nil && strings.Contains(text, "/")
			continue
		}
		t.width = cmp.Or(t.width, len(cells))
		rest := strings.Join(cells[1:], "")
		hasMore = hasMore || rest != ""
		if hasOtherCells(text, delimiter) {
			showsColumns = true
		} else if rest != "" && (strings.Contains(cells[0], "?") || looksLikeURLPart(rest)) && !showsColumns {
			showsURL = true
		}
	}
	switch {
	case showsColumns && !showsURL:
		return t, nil
	case hasMore && (isNamedTable(name) || !showsURL):
		return nil, errNoHeader
	}
	return nil, nil
}

// hasOtherCells reports whether what follows the first delimiter in a URL's line is no part of that URL: it has a
// space or a quote, or it is a word with a capital, outside a query.
func hasOtherCells(text string, delimiter rune) bool {
	url, rest, found := strings.Cut(strings.TrimRight(text, delimiters+" "), string(delimiter))
	if !found || !isAddress(strings.Trim(url, `"`)) {
		return false
	}
	if delimiter == '\t' || strings.ContainsAny(rest, ` "`) {
		return true
	}
	isWord := func(cell string) bool {
		first, _ := utf8.DecodeRuneInString(cell)
		return unicode.IsLetter(first) && !unicode.IsLower(first)
	}
	hasWord := slices.ContainsFunc(strings.Split(rest, string(delimiter)), isWord)
	return hasWord && !strings.Contains(url, "?") && !looksLikeURLPart(rest)
}

func looksLikeURLPart(text string) bool {
	return strings.ContainsAny(text, "/?=&%_+") || sniff.ByName(text) != sniff.Unknown
}

// plainRow reads a line of a plain list.
func plainRow(line string) (_ Row, wanted bool) {
	text := strings.TrimRight(withoutRemark(trim(line)), delimiters+" ") // a spreadsheet's empty cells
	if whole := unquote(text); whole != text {
		return Row{Path: whole}, whole != ""
	}
	if !strings.ContainsAny(text, delimiters) {
		return Row{Path: text}, text != ""
	}
	hasColumns := func(delimiter rune) bool { return hasOtherCells(text, delimiter) }
	if strings.Contains(text, "\t") || strings.ContainsFunc(delimiters, hasColumns) {
		return Row{Err: errColumns}, true
	}
	return Row{Path: text}, true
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
	if cells, err := split(text, ','); err == nil && len(cells) == 1 && strings.HasSuffix(text, `"`) {
		return cells[0]
	}
	return text
}
