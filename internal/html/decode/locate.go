package decode

import (
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A Locator turns offsets in a text into lines and columns. It is quickest when
// they rise, and never reads more than one stride of the text twice for a call.
type Locator struct {
	text   []byte
	census []scan.Tally
	marks  []position // at each multiple of stride that was reached
	last   position
}

const stride = 8 << 10

type position struct{ offset, line, column int32 }

// Reset starts on a new text, which has these tallies or none.
func (l *Locator) Reset(text []byte, census []scan.Tally) {
	l.text, l.census = text, census
	l.last = position{line: 1, column: 1}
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

// advance crosses whole parts by their tallies where it can. A column counts only from the last break.
func (l *Locator) advance(to int32) {
	first := (int(l.last.offset) + scan.PartSize - 1) / scan.PartSize
	end := min(int(to)/scan.PartSize, len(l.census))
	if first < end {
		l.read(int32(first * scan.PartSize))
		l.cross(l.census[first:end])
	}
	l.read(to)
}

func (l *Locator) cross(parts []scan.Tally) {
	lastBroken := len(parts) - 1
	for lastBroken > 0 && parts[lastBroken].Breaks() == 0 {
		lastBroken--
	}
	for _, tally := range parts[:lastBroken] {
		l.last.line += int32(tally.Breaks())
	}
	l.last.offset += int32(lastBroken * scan.PartSize)
	for range parts[lastBroken:] {
		l.read(l.last.offset + scan.PartSize)
	}
}

func (l *Locator) read(to int32) {
	if part := int(l.last.offset) / scan.PartSize; part < len(l.census) && int(to) <= (part+1)*scan.PartSize {
		if l.census[part].IsPlain() {
			l.last.column += to - l.last.offset
			l.last.offset = to
			return
		}
	}
	lines, column := scan.Advance(l.text, int(l.last.offset), int(to), int(l.last.column))
	l.last.offset = to
	l.last.line += int32(lines)
	l.last.column = int32(column)
}
