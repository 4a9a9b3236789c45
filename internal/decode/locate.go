package decode

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A Locator turns offsets in a text into lines and columns. It is quickest when
// they rise, and never reads more than one stride of the text twice for a call.
type Locator struct {
	text  []byte
	marks []position // at each multiple of stride that was reached
	last  position
}

const stride = 8 << 10

type position struct{ offset, line, column int32 }

// Reset starts on a new text.
func (l *Locator) Reset(text []byte) {
	l.text, l.last = text, position{0, 1, 1}
	l.marks = append(l.marks[:0], l.last)
}

// Span locates a range of the text.
func (l *Locator) Span(from, to int32) item.Span {
	for int32(len(l.marks)) <= from/stride {
		l.last = l.advance(int32(len(l.marks)) * stride)
		l.marks = append(l.marks, l.last)
	}
	l.last = l.advance(from)
	return item.Span{Offset: from, End: to, Line: l.last.line, Column: l.last.column}
}

// advance counts from the nearest known position up to an offset.
func (l *Locator) advance(to int32) position {
	at := l.marks[min(int(to/stride), len(l.marks)-1)]
	if at.offset < l.last.offset && l.last.offset <= to {
		at = l.last
	}
	text := l.text[at.offset:to]
	if len(text) > 0 && text[0] == '\n' && at.offset > 0 && l.text[at.offset-1] == '\r' {
		text = text[1:] // its CR was counted
	}
	if breaks, lastLine := scan.LineBreaks(text); breaks > 0 {
		at.line, at.column, text = at.line+int32(breaks), 1, text[lastLine:]
	}
	return position{to, at.line, at.column + int32(scan.CodePoints(text))}
}

// Shifted reports whether offsets in the text differ from those in the page.
func (t *Text) Shifted() bool { return t.encoding != nil || t.marked > 0 }

// Unshift turns offsets in the text into offsets in the page.
func (t *Text) Unshift(offsets []*int32) {
	for _, offset := range offsets {
		*offset += int32(t.marked)
	}
	if t.encoding == nil {
		return
	}
	// Decoding into a buffer that ends at the offset shows how much of the page comes before it.
	slices.SortFunc(offsets, func(a, b *int32) int { return cmp.Compare(*a, *b) })
	decoder, buffer := t.encoding.NewDecoder(), make([]byte, 4<<10)
	var written, read int
	for _, offset := range offsets {
		for written < int(*offset) {
			wrote, took, _ := decoder.Transform(buffer[:min(len(buffer), int(*offset)-written)], t.page[read:], true)
			if written, read = written+wrote, read+took; took == 0 {
				break
			}
		}
		*offset = int32(read)
	}
}
