package format

import "github.com/itemgraph/itemgraph/internal/html/scan"

// putQuoted writes a string that is valid in JSON, N-Triples and Turtle alike.
// It escapes every control character, so the result is also safe on a terminal.
func (e *encoder) putQuoted(s string) {
	out := append(e.out, '"')
	for {
		plain := plainLength(s)
		out = append(out, s[:plain]...)
		s = s[plain:]
		if s == "" {
			break
		}
		c := s[0]
		width := 1
		if c == c1Lead && len(s) > 1 && s[1] >= 0x80 && s[1] < 0xA0 {
			c = s[1]
			width = 2
		}
		switch c {
		case '"', '\\':
			out = append(out, '\\', c)
		case '\n':
			out = append(out, '\\', 'n')
		case '\t':
			out = append(out, '\\', 't')
		case '\r':
			out = append(out, '\\', 'r')
		case c1Lead:
			out = append(out, c)
		default:
			const digits = "0123456789ABCDEF"
			out = append(out, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		}
		s = s[width:]
	}
	e.out = append(out, '"')
}

// c1Lead is the first byte of U+0080 to U+00BF, which include the C1 controls.
const c1Lead = 0xC2

var needsEscape = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\' || c == 0x7F || c == c1Lead
	}
	return table
}()

func plainLength(s string) int {
	at := 0
	for len(s) >= 8 {
		at = min(at, len(s)-8) // the last word may overlap the one before
		word := scan.Word(s[at:])
		marks := scan.Any(word, ' ', '"', '\\', 0x7F) | scan.Equal(word, c1Lead)
		at += scan.First(marks)
		if marks != 0 || at == len(s) {
			return at
		}
	}
	for at < len(s) && !needsEscape[s[at]] {
		at++
	}
	return at
}
