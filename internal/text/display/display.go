// Package display makes page text safe to show to a person.
package display

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Rune replaces a character that could steer a terminal, or reorder the text
// around it, with a visible one. A code point stays one code point.
func Rune(r rune) rune {
	const controlPictures = 0x2400
	switch {
	case r < ' ':
		return controlPictures + r
	case r < 0x7F:
		return r
	case r < 0xA0 || r == '\u2028' || r == '\u2029':
		return utf8.RuneError
	case r >= 0x61C && r <= 0x2069 && unicode.Is(unicode.Bidi_Control, r):
		return utf8.RuneError
	}
	return r
}

// AppendLine appends s as one harmless line of at most width code points. Runs
// of white space become one space, and an ellipsis marks a cut.
func AppendLine(dst []byte, s string, width int) []byte {
	if len(s) < width && isPlainLine(s) {
		return append(dst, s...)
	}
	start := len(dst)
	count := 0
	space := false
	for _, r := range s {
		if r == ' ' || r == '\n' || r == '\t' || r == '\r' {
			space = len(dst) > start
			continue
		}
		if space {
			dst = append(dst, ' ')
			count++
			space = false
		}
		count++
		if count >= width {
			return append(dst, "…"...)
		}
		dst = utf8.AppendRune(dst, Rune(r))
	}
	return dst
}

// Line is [AppendLine] for a string, which it does not copy if that is harmless already.
func Line(s string, width int) string {
	if len(s) < width && isPlainLine(s) {
		return s
	}
	return string(AppendLine(nil, s, width))
}

// String returns s with every character passed through [Rune].
func String(s string) string { return strings.Map(Rune, s) }

// isPlainLine reports whether s is printable ASCII with single spaces between its words.
func isPlainLine(s string) bool {
	for at := 0; at < len(s); at++ {
		if at+8 <= len(s) {
			if word := scan.Word(s[at:]); scan.Below(word, '!')|scan.NonASCII(word)|scan.Equal(word, 0x7F) == 0 {
				at += 7
				continue
			}
		}
		if c := s[at]; c < ' ' || c > '~' || c == ' ' && (at == 0 || at == len(s)-1 || s[at-1] == ' ') {
			return false
		}
	}
	return true
}
