package jsonld

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// A rewrite is a changed copy of a text that remembers where each part came from.
type rewrite struct {
	source []byte
	text   []byte
	copied int     // of source
	shifts []shift // where the two drift apart
	faults []fault // the first of each kind
}

type shift struct{ text, source int32 }

type fault struct {
	what    item.Cause
	at, end int32 // in source
}

// replace puts with in the place of source[from:to].
func (w *rewrite) replace(from, to int, with string, what item.Cause) {
	w.text = append(append(w.text, w.source[w.copied:from]...), with...)
	if w.copied = to; to-from != len(with) {
		w.shifts = append(w.shifts, shift{int32(len(w.text)), int32(to)})
	}
	if !slices.ContainsFunc(w.faults, func(f fault) bool { return f.what == what }) {
		w.faults = append(w.faults, fault{what, int32(from), int32(to)})
	}
}

func (w *rewrite) finish() []byte {
	w.text = append(w.text, w.source[w.copied:]...)
	return w.text
}

// origin returns the offset in the source of an offset in the text.
func (w *rewrite) origin(at int32) int32 {
	if i := sort.Search(len(w.shifts), func(i int) bool { return w.shifts[i].text > at }); i > 0 {
		at += w.shifts[i-1].source - w.shifts[i-1].text
	}
	return min(at, int32(len(w.source)))
}

// unescapeEntities undoes the HTML escaping of a block whose quotes were escaped. Other blocks stay as they are.
func unescapeEntities(source []byte) *rewrite {
	w := &rewrite{source: source}
	if first := bytes.IndexAny(source, `"&`); first < 0 || source[first] == '"' {
		return w
	}
	for at := 0; at < len(source); at++ {
		if source[at] != '&' {
			continue
		}
		const longest = len("&#x10FFFF;")
		if length := bytes.IndexByte(source[at:min(at+longest, len(source))], ';') + 1; length > 0 && bytes.IndexByte(source[at+1:at+length], '&') < 0 {
			w.replace(at, at+length, string(html.AppendUnescaped(nil, source[at:at+length], true)), item.CauseEntities)
			at += length - 1
		}
	}
	return w
}

// wrappers are what pages put around a script to hide it from old browsers and XML parsers.
var wrappers = []string{"<!--", "-->", "<![CDATA[", "]]>"}

// repairSyntax mends the slips that real pages make, where there is only one thing that they can mean.
func repairSyntax(source []byte) *rewrite {
	w := &rewrite{source: source}
	depth := 0
	for at := 0; at < len(source); {
		length, what := ignorable(source[at:], depth)
		switch c := source[at]; {
		case length > 0:
		case c == '"':
			at = w.repairString(at + 1)
			continue
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == ';' && depth == 0:
			length, what = 1, item.CauseSemicolon
		case c == ',' && (depth == 0 || closesNext(source[at+1:], depth)):
			length, what = 1, item.CauseStrayComma
		}
		if length > 0 {
			w.replace(at, at+length, " ", what)
		}
		at += max(length, 1)
	}
	return w
}

// ignorable measures the comment, wrapper or odd space that text starts with.
func ignorable(text []byte, depth int) (length int, what item.Cause) {
	through := func(end string) int {
		if at := bytes.Index(text[2:], []byte(end)); at >= 0 {
			return 2 + at + len(end)
		}
		return len(text)
	}
	switch {
	case bytes.HasPrefix(text, []byte("//<![CDATA[")):
		return len("//<![CDATA["), item.CauseWrapper // minifiers join it to the next line
	case bytes.HasPrefix(text, []byte("//")):
		return through("\n"), item.CauseComment
	case bytes.HasPrefix(text, []byte("/*")):
		return through("*/"), item.CauseComment
	case bytes.HasPrefix(text, []byte("\u00A0")):
		return len("\u00A0"), item.CauseInvisible
	case bytes.HasPrefix(text, []byte("\uFEFF")):
		return len("\uFEFF"), item.CauseInvisible
	}
	for _, wrapper := range wrappers {
		if depth == 0 && bytes.HasPrefix(text, []byte(wrapper)) {
			return len(wrapper), item.CauseWrapper
		}
	}
	return 0, ""
}

// closesNext reports whether the next thing that counts is a closing bracket or another comma.
func closesNext(text []byte, depth int) bool {
	for {
		text = bytes.TrimLeft(text, html.Space)
		length, _ := ignorable(text, depth)
		if length == 0 {
			return len(text) > 0 && (text[0] == '}' || text[0] == ']' || text[0] == ',')
		}
		text = text[length:]
	}
}

// repairString mends the string whose content starts at an offset, and returns the offset after it.
func (w *rewrite) repairString(at int) int {
	source := w.source
	for ; at < len(source) && source[at] != '"'; at++ {
		const control = item.CauseControlCharacter
		switch c := source[at]; {
		case c == '\r' && at+1 < len(source) && source[at+1] == '\n':
			w.replace(at, at+1, "", control) // as the HTML parser would
		case c == '\r' || c == '\n':
			w.replace(at, at+1, `\n`, control)
		case c == 0:
			w.replace(at, at+1, "\uFFFD", control)
		case c < ' ':
			w.replace(at, at+1, fmt.Sprintf(`\u%04x`, c), control)
		case c != '\\' || at+1 == len(source):
		case isEscape(source[at+1:]):
			at++
		case source[at+1] == '\'':
			w.replace(at, at+1, "", item.CauseEscape)
		default:
			w.replace(at, at+1, `\\`, item.CauseEscape)
		}
	}
	return at + 1
}

func isEscape(afterBackslash []byte) bool {
	if afterBackslash[0] == 'u' {
		return len(afterBackslash) > 4 && len(bytes.Trim(afterBackslash[1:5], "0123456789abcdefABCDEF")) == 0
	}
	return strings.IndexByte(`"\/bfnrt`, afterBackslash[0]) >= 0
}
