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
	for _, delimiter := range delimitersIn(start) {
		cells, _ := split(closeQuote(withoutComment(read[0].text)), delimiter)
		switch {
		case len(cells) < 2:
		case isAddress(cells[0]):
			if t, err := tableOfURLs(more.peek(maxTitle), delimiter, name); t != nil || err != nil {
				return t, err
			}
		case strings.Join(cells[1:], "") != "":
			// A path may have a comma, so a delimiter alone shows no columns.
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

// delimitersIn returns those that a line has, in the order in which it first has them, as ';' and ',' in "URL;12,50".
func delimitersIn(line string) (found []rune) {
	for _, r := range line {
		if strings.ContainsRune(delimiters, r) && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	return found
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
	isHostAndPath := strings.Contains(cell, "/") && StartsWithHost(cell)
	return weburl.IsHTTP(cell) || isHostAndPath
}

// A tail is what follows the first delimiter on a line, which may be more of its URL or other cells.
type tail uint8

const (
	noTail       tail = iota // the line has no delimiter
	emptyTail                // it has only empty cells, as in "URL;;"
	doubtfulTail             // "URL,17", or "URL?q=Paris,Texas"
	urlTail                  // "URL,_D.C.", or "URL?ids=1,2"
	cellsTail                // "URL,Lamp", or "URL,brass lamp"
)

func tailOf(text string, delimiter rune) tail {
	url, rest, found := strings.Cut(text, string(delimiter))
	rest = strings.TrimRight(rest, delimiters+" ")
	hasQuery := strings.Contains(url, "?")
	hasName := slices.ContainsFunc(strings.Split(rest, string(delimiter)), startsWithCapital)
	switch {
	case !found:
		return noTail
	case rest == "":
		return emptyTail
	case !isAddress(strings.Trim(url, `"`)):
		return doubtfulTail
	case delimiter == '\t', strings.ContainsAny(rest, ` "`):
		return cellsTail
	case looksLikeURLPart(rest), hasQuery && !hasName:
		return urlTail
	case hasName && !hasQuery:
		return cellsTail
	}
	return doubtfulTail
}

// startsWithCapital is also true of a word in a script that has no capitals.
func startsWithCapital(cell string) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}

// tableOfURLs judges a list by its first lines, of which the very first has a delimiter after the start of a URL.
func tableOfURLs(sample []line, delimiter rune, name string) (*table, error) {
	t := &table{delimiter: delimiter, columns: map[string]int{pathColumn: 0}}
	seen := map[tail]bool{}
	for _, l := range sample {
		text := closeQuote(withoutComment(l.text))
		cells, err := split(text, delimiter)
		if err != nil || isComment(l.text) || isEmpty(l.text) {
			continue
		}
		if len(cells) > 1 {
			t.width = cmp.Or(t.width, len(cells))
			seen[tailOf(text, delimiter)] = true
		} else if strings.Contains(text, "/") { // otherwise it may be the end of a quoted cell
			seen[noTail] = true
		}
	}
	hasWholeURL := seen[noTail] || seen[urlTail]
	isMixed := seen[cellsTail] && seen[urlTail] && !seen[noTail] // a spreadsheet puts a delimiter on every line
	hasTail := seen[doubtfulTail] || seen[urlTail] || seen[cellsTail]
	switch {
	case seen[cellsTail] && !hasWholeURL:
		return t, nil
	case isMixed, hasTail && isNamedTable(name), seen[doubtfulTail] && !hasWholeURL:
		return nil, errNoHeader
	}
	return nil, nil
}

func looksLikeURLPart(text string) bool {
	return strings.ContainsAny(text, "/?=&%_+") || sniff.ByName(text) != sniff.Unknown
}

// plainRow reads a line of a plain list.
func plainRow(line string) (_ Row, wanted bool) {
	text := strings.TrimRight(withoutComment(trim(line)), delimiters+" ") // a spreadsheet's empty cells
	if whole := unquote(text); whole != text {
		return Row{Path: whole}, whole != ""
	}
	if !strings.ContainsAny(text, delimiters) {
		return Row{Path: text}, text != ""
	}
	hasColumns := func(delimiter rune) bool { return tailOf(text, delimiter) == cellsTail }
	if strings.Contains(text, "\t") || strings.ContainsFunc(delimiters, hasColumns) {
		return Row{Err: errColumns}, true
	}
	return Row{Path: text}, true
}

// withoutComment cuts a comment from the end of a line. A path may have " #" in it, but a URL has no space.
func withoutComment(text string) string {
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
