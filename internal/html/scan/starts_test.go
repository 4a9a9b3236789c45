package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// plainStarts defines the list of a text that does not follow "=", one byte at a time.
func plainStarts(src []byte, from int) (starts []int32) {
	inTag, inValue := false, false
	for at := from; at < len(src); at++ {
		switch c, isAssigned := src[at], src[at-1] == '='; {
		case c == '<' && inTag, c == '>' && inValue, isAssigned && strings.IndexByte(" \t\n\f\r'", c) >= 0:
			return starts
		case c == '<':
			starts = append(starts, int32(at))
			inTag = true
		case c == '>':
			inTag = false
		case c == '"':
			inValue = isAssigned
		}
	}
	return starts
}

func checkStarts(t *testing.T, src []byte) {
	padded := slices.Concat([]byte("."), src[:min(len(src), startsReach)], bytes.Repeat([]byte("."), 2*block))
	var want []int32
	if useVector {
		want = plainStarts(padded, 1)
	}
	if got := new(Starts).List(padded, 1); !slices.Equal(got, want) {
		t.Fatalf("%q: got %v, want %v", padded, got, want)
	}
}

// Unlike the shared random input, these seldom have a doubt, so that the lists cross blocks.
func TestLongStarts(t *testing.T) {
	usual := []string{
		"<a>", "</a>", `<b c="d" e="">`, `<i j="` + strings.Repeat("long", 20) + `">`, `"`, ">", "é", "\x00",
	}
	rare := []string{"<", `="`, "='", "= ", "=\t", "=\n", "=\f", "=\r", "=\x00", "=\xA0", "=)"}
	random := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		var src []byte
		for range random.IntN(200) {
			pieces := usual
			if random.IntN(40) == 0 {
				pieces = rare
			}
			src = append(src, pieces[random.IntN(len(pieces))]...)
		}
		checkStarts(t, src)
	}
	checkStarts(t, bytes.Repeat([]byte("<>"), startsReach))
}
