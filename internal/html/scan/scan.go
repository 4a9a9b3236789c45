// Package scan holds the byte searches that dominate the profile.
//
// Each has a portable version, which defines the result, and an AVX2 version
// that is chosen at run time. The purego build tag leaves the latter out.
package scan

//go:generate go run -C ../../../tools ./genscan -out ../internal/html/scan/avx2_amd64.s -stubs ../internal/html/scan/avx2_amd64.go -pkg scan

import (
	"bytes"
	"math/bits"
)

// block is the number of bytes that the vector code takes in one step.
const block = 64

// TagEnd finds the end of a tag whose attributes start at from, which is above 0.
// It knows only the regular forms name="value" and name, and returns 0 for any
// other tag and for one near the end of src.
//
// If item is false, no attribute name starts with "item" in any letter case.
func TagEnd(src []byte, from int) (end int, item bool) {
	if useAVX2 {
		return tagEndAVX2(src, from)
	}
	return tagEndPortable(src, from)
}

func tagEndPortable(src []byte, from int) (end int, item bool) {
	// Stop where the vector code must, so that both give the same answers.
	limit := from + (len(src)-3-from)&^(block-1)
	for i := from; i < limit; i++ {
		switch c, previous := src[i], src[i-1]; {
		case (c == '"') != (previous == '='):
			return 0, false
		case c == '"':
			length := bytes.IndexByte(src[i+1:limit], '"')
			if length < 0 {
				return 0, false
			}
			i += length + 1
		case c == '>':
			return i + 1, item
		case c == '=' && int8(previous) < '0':
			// After a space, slash or quote, "=" may start a name instead of ending one.
			return 0, false
		case c|0x20 == 'i' && src[i+1]|0x20 == 't' && src[i+3]|0x20 == 'm':
			item = true
		}
	}
	return 0, false
}

// HasPrefixFold reports whether src starts with the lower-case prefix in any ASCII letter case.
func HasPrefixFold[T string | []byte](src T, prefix string) bool {
	if len(src) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if Lower(src[i]) != prefix[i] {
			return false
		}
	}
	return true
}

// EqualFold reports whether src is the lower-case word in any ASCII letter case.
func EqualFold[T string | []byte](src T, word string) bool {
	return len(src) == len(word) && HasPrefixFold(src, word)
}

// Lower returns c in ASCII lower case.
func Lower(c byte) byte {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}

// Advance counts the line breaks in src[from:to], which is valid UTF-8, and moves
// a column past its code points. LF, CRLF and a lone CR each start a line at column 1.
func Advance(src []byte, from, to, column int) (lines, newColumn int) {
	if useAVX2 {
		// The vector code reads up to a block and a byte past its end.
		if safe := min(to, len(src)-block-1); from < safe {
			lines, column = advanceAVX2(src[from:safe], column)
			from = safe
		}
	}
	if from == to {
		return lines, column
	}
	more, column := advancePortable(src, from, to, column)
	return lines + more, column
}

func advancePortable(src []byte, at, to, column int) (lines, newColumn int) {
	for ; at < to; at++ {
		if at+8 <= to {
			if word := Word(src[at:]); Below(word, '\r'+1) == 0 {
				column, at = column+8-bits.OnesCount64(word&^(word<<1)&highs), at+7
				continue
			}
		}
		switch c := src[at]; {
		case c == '\n' || c == '\r' && (at+1 == len(src) || src[at+1] != '\n'):
			lines, column = lines+1, 1
		case c&0xC0 != 0x80:
			column++
		}
	}
	return lines, column
}
