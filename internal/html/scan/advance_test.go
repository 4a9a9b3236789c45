package scan

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// plainAdvance defines Advance, one byte at a time.
func plainAdvance(src []byte, from, to, column int) (lines, newColumn int) {
	for at := from; at < to; at++ {
		switch c := src[at]; {
		case c == '\n', c == '\r' && (at+1 == len(src) || src[at+1] != '\n'):
			lines++
			column = 1
		case utf8.RuneStart(c):
			column++
		}
	}
	return lines, column
}

func checkAdvance(t *testing.T, src []byte) {
	lineFeeds, hasReturn := countBreaksByWords(src)
	if lineFeeds != strings.Count(string(src), "\n") || hasReturn != strings.Contains(string(src), "\r") {
		t.Fatalf("countBreaksByWords(%q) = %d, %t", src, lineFeeds, hasReturn)
	}
	versions := map[string]func([]byte, int, int, int) (int, int){
		"Advance":         Advance,
		"advancePortable": advancePortable,
	}
	for _, to := range []int{len(src), len(src) / 2, len(src) / 5} {
		from := to / 8
		wantLines, wantColumn := plainAdvance(src, from, to, 7)
		for name, advance := range versions {
			if lines, column := advance(src, from, to, 7); lines != wantLines || column != wantColumn {
				t.Fatalf("%s(%q, %d, %d) = %d, %d, want %d, %d",
					name, src, from, to, lines, column, wantLines, wantColumn)
			}
		}
	}
}

func TestAdvance(t *testing.T) {
	text := []byte(strings.Repeat("a\nb\r\nc\r", 100) + "é日x")
	if lines, column := Advance(text, 0, len(text), 9); lines != 300 || column != 4 {
		t.Errorf("Advance = %d, %d, want 300, 4", lines, column)
	}
}
