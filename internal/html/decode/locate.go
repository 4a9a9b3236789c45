package decode

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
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
	if from < l.last.offset || from/stride != l.last.offset/stride {
		l.goToMark(from / stride)
	}
	l.advance(from)
	return item.Span{Offset: from, End: to, Line: l.last.line, Column: l.last.column}
}

func (l *Locator) goToMark(mark int32) {
	for known := int32(len(l.marks)); known <= mark; known++ {
		if l.last.offset < (known-1)*stride {
			l.last = l.marks[known-1]
		}
		l.advance(known * stride)
		l.marks = append(l.marks, l.last)
	}
	l.last = l.marks[mark]
}

func (l *Locator) advance(to int32) {
	lines, column := scan.Advance(l.text, int(l.last.offset), int(to), int(l.last.column))
	l.last.offset, l.last.line, l.last.column = to, l.last.line+int32(lines), int32(column)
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
