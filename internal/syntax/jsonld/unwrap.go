package jsonld

import (
	"bytes"
	"sort"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// A layer is a block's text with one round of escaping undone. It remembers where each part came from.
type layer struct {
	fault  fault // in source
	source []byte
	text   []byte
	copied int     // of source
	shifts []shift // where the two drift apart
}

type shift struct{ text, source int32 }

// unwrap returns a block without the escaping that a template gave to the whole of it, or nil if it has none.
// The first quote inside its brackets tells.
func unwrap(source []byte) *layer {
	start := max(bytes.IndexAny(source, "{["), 0)
	at := start + bytes.IndexAny(source[start:], `"'&`)
	switch {
	case at > start && source[at-1] == '\\', isQuoted(source) && !bytes.Contains(source, []byte(`":`)):
		return unquote(source)
	case at >= start && source[at] == '&':
		return unescapeEntities(source, at)
	}
	return nil
}

// isQuoted reports whether a text is an object or array between quotes.
func isQuoted(text []byte) bool {
	text = html.Trim(text)
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
		return false
	}
	l := newLookahead(text)
	return isOpener(l.byteAt(l.pastGaps(1)))
}

func unquote(source []byte) *layer {
	from := len(source) - len(bytes.TrimLeft(source, html.Space))
	to := len(bytes.TrimRight(source, html.Space))
	l := &layer{source: source, fault: fault{item.CauseQuotedBlock, from, to}}
	quoted := isQuoted(source)
	if quoted {
		l.replace(from, from+1, nil)
		to--
	}
	var char []byte
	for at := from; at < to; at++ {
		if source[at] != '\\' {
			continue
		}
		if e := escapeAt(source[at:to]); e.size > 0 {
			char = e.appendTo(char[:0])
			l.replace(at, at+e.size, char)
			at += e.size - 1
		}
	}
	l.replace(to, len(source), nil)
	return l
}

func unescapeEntities(source []byte, first int) *layer {
	const longest = len("&#x10FFFF;")
	l := &layer{source: source}
	var char []byte
	for at := first; at < len(source); at++ {
		if source[at] != '&' {
			continue
		}
		end := at + 1 + bytes.IndexByte(source[at:min(at+longest, len(source))], ';')
		if end == at || bytes.IndexByte(source[at+1:end], '&') >= 0 {
			continue
		}
		if l.fault.cause == "" {
			l.fault = fault{item.CauseEntities, at, end}
		}
		char = html.AppendUnescaped(char[:0], source[at:end], true)
		l.replace(at, end, char)
		at = end - 1
	}
	if l.fault.cause == "" {
		return nil
	}
	l.replace(len(source), len(source), nil)
	return l
}

// replace copies the source up to from, and then puts with in the place of source[from:to].
func (l *layer) replace(from, to int, with []byte) {
	l.text = append(l.text, l.source[l.copied:from]...)
	l.text = append(l.text, with...)
	l.copied = to
	if to-from != len(with) && to < len(l.source) {
		l.shifts = append(l.shifts, shift{int32(len(l.text)), int32(to)})
	}
}

// origin returns the offset in the source of an offset in the text.
func (l *layer) origin(at int32) int32 {
	if i := sort.Search(len(l.shifts), func(i int) bool { return l.shifts[i].text > at }); i > 0 {
		at += l.shifts[i-1].source - l.shifts[i-1].text
	}
	return min(at, int32(len(l.source)))
}
