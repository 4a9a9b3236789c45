// Package prose lays text out as the tidy reading wants it: single spaces, and
// one line break between blocks.
package prose

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Collapse turns each run of white space in text[from:] into one space, or into
// nothing at the start of a line. A no-break space counts as white space.
func Collapse(text []byte, from int) []byte {
	out := text[:from]
	for at := from; at < len(text); {
		next := gapEnd(text, at)
		if next == at {
			next = unchangedEnd(text, at)
			out = append(out, text[at:next]...)
		} else if !endsInGap(out) {
			out = append(out, ' ')
		}
		at = next
	}
	return out
}

// gapEnd returns the end of the white space at an offset.
func gapEnd(text []byte, at int) int {
	for at < len(text) {
		switch c := text[at]; {
		case c == ' ' || c-'\t' <= '\r'-'\t':
			at++
		case c == 0xC2 && at+1 < len(text) && text[at+1] == 0xA0:
			at += 2
		default:
			return at
		}
	}
	return at
}

// unchangedEnd returns the end of some text that needs no collapsing, from a byte that is no white space.
func unchangedEnd(text []byte, at int) int {
	// The words overlap by a byte, so that any two spaces in a row are in one.
	const firstByte = 0xFF
	for ; at+8 <= len(text); at += 7 {
		if marks := changes(scan.Word(text[at:at+8])) &^ firstByte; marks != 0 {
			return at + scan.First(marks)
		}
	}
	for at++; at < len(text) && text[at] > ' ' && text[at] != 0xC2; {
		at++
	}
	return at
}

// endsInGap reports whether a space after collapsed text would be one too many.
func endsInGap(text []byte) bool {
	last := len(text) - 1
	return last < 0 || text[last] == ' ' || text[last] == '\n'
}

// changes marks at least each control character, start of a no-break space, and space after another.
func changes(word uint64) uint64 {
	spaces := scan.Equal(word, ' ')
	return scan.Below(word, ' ') | scan.Equal(word, 0xC2) | spaces&(spaces<<8)
}

// breakLine ends the last line of collapsed text, unless it is empty.
func breakLine(text []byte) []byte {
	switch n := len(text); {
	case n == 0 || text[n-1] == '\n':
	case text[n-1] == ' ':
		text[n-1] = '\n'
	default:
		text = append(text, '\n')
	}
	return text
}

// Trim removes the space or line break at the ends of collapsed text.
func Trim(text string) string { return strings.Trim(text, " \n") }

// IsCollapsed reports whether text surely has only single spaces, and none at its ends.
func IsCollapsed(text string) bool {
	previous := byte(' ')
	for len(text) >= 8 && changes(scan.Word(text)) == 0 && (previous != ' ' || text[0] != ' ') {
		previous = text[7]
		text = text[8:]
	}
	for _, c := range []byte(text) {
		if c < ' ' || c == 0xA0 && previous == 0xC2 || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// IsClean is [IsCollapsed] for text that also surely has no tag or character reference.
func IsClean(text string) bool {
	if len(text) < 8 {
		return false
	}
	var marks uint64
	for at := 0; at < len(text)-8; at += 7 { // the words overlap, as in unchangedEnd
		marks |= faults(scan.Word(text[at:]))
	}
	marks |= faults(scan.Word(text[len(text)-8:]))
	return marks == 0 && text[0] != ' ' && text[len(text)-1] != ' '
}

// faults is [changes], and also marks at least each "&" and "<".
func faults(word uint64) uint64 { return changes(word) | scan.Equal(word, '&') | scan.Equal(word, '<') }
