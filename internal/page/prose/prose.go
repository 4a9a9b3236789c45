// Package prose lays text out as the tidy reading wants it: single spaces, and
// one line break between blocks.
package prose

import "strings"

// Collapse turns each run of white space in text[from:] into one space, or into
// nothing at the start of a line. A no-break space counts as white space.
func Collapse(text []byte, from int) []byte {
	out := text[:from]
	for i := from; i < len(text); i++ {
		switch c := text[i]; {
		case c == 0xC2 && i+1 < len(text) && text[i+1] == 0xA0:
			i++
			fallthrough
		case c == ' ' || c-'\t' <= '\r'-'\t':
			if n := len(out); n > 0 && out[n-1] != ' ' && out[n-1] != '\n' {
				out = append(out, ' ')
			}
		default:
			out = append(out, c)
		}
	}
	return out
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
	for _, c := range []byte(text) {
		if c < ' ' || c == 0xA0 && previous == 0xC2 || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}
