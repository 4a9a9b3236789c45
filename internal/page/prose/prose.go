// Package prose lays text out as the tidy reading wants it: single spaces, and
// one line break between blocks.
package prose

import (
	"encoding/binary"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Collapse turns each run of white space in text[from:] into one space, or into
// nothing at the start of a line. A no-break space counts as white space.
func Collapse(text []byte, from int) []byte {
	out := text[:from]
	for at := from; at < len(text); {
		if at+8 <= len(text) && !mayChange(scan.Word(text[at:]), endsInGap(out)) {
			out = binary.LittleEndian.AppendUint64(out, scan.Word(text[at:]))
			at += 8
			continue
		}
		for end := min(at+8, len(text)); at < end; at++ {
			c := text[at]
			if c == 0xC2 && at+1 < len(text) && text[at+1] == 0xA0 {
				at++
				c = ' '
			}
			if c != ' ' && c-'\t' > '\r'-'\t' {
				out = append(out, c)
			} else if !endsInGap(out) {
				out = append(out, ' ')
			}
		}
	}
	return out
}

// endsInGap reports whether a space after collapsed text would be one too many.
func endsInGap(text []byte) bool {
	last := len(text) - 1
	return last < 0 || text[last] == ' ' || text[last] == '\n'
}

// mayChange is false of eight bytes that have no control character, no start of a no-break space, and no spare space.
func mayChange(word uint64, afterGap bool) bool {
	spaces := scan.Equal(word, ' ')
	spare := spaces & (spaces << 8)
	return scan.Below(word, ' ')|scan.Equal(word, 0xC2)|spare != 0 || afterGap && byte(word) == ' '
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
	for len(text) >= 8 && !mayChange(scan.Word(text), previous == ' ') {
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
