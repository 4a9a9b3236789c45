package html

import (
	"bytes"
	"encoding/binary"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Space holds the characters of ASCII white space.
const Space = " \t\n\f\r"

const replacement = "\uFFFD"

const (
	spaceChar = 1 << iota
	tagNameStop
	attrNameStop
	valueStop
	beforeAttr
)

var chars = func() (table [256]uint8) {
	for _, c := range []byte(Space) {
		table[c] = spaceChar | tagNameStop | attrNameStop | valueStop | beforeAttr
	}
	table['>'] = tagNameStop | attrNameStop | valueStop
	table['/'] = tagNameStop | attrNameStop | beforeAttr
	table['='] = attrNameStop
	return table
}()

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool { return chars[c]&spaceChar != 0 }

// Trim removes ASCII white space from both ends of text.
func Trim(text []byte) []byte {
	text = text[skipSpace(text, 0):]
	for len(text) > 0 && IsSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func endsTagName(c byte) bool { return chars[c]&tagNameStop != 0 }
func isLetter(c byte) bool    { return c|0x20-'a' < 26 }
func isDigit(c byte) bool     { return c-'0' < 10 }

func isEmptyEndTag(src []byte, at int) bool {
	return at+2 < len(src) && src[at+2] == '>' && src[at+1] == '/' && src[at] == '<'
}

// hasPrefix and hasSuffix are inlined as a comparison or two, where those of package bytes make a call.

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func hasSuffix(text []byte, suffix string) bool {
	return len(text) >= len(suffix) && string(text[len(text)-len(suffix):][:len(suffix)]) == suffix
}

// indexFrom returns the offset of the first c at or after from, or len(src).
func indexFrom(src []byte, from int, c byte) int {
	if i := bytes.IndexByte(src[from:], c); i >= 0 {
		return from + i
	}
	return len(src)
}

// skipSpace returns the offset of the first byte at or after from that is not white space.
func skipSpace(src []byte, from int) int {
	for from < len(src) && IsSpace(src[from]) {
		from++
	}
	return from
}

// indexNear is indexFrom for a byte that is likely to be close,
// where a call into vector code would cost more than it saves.
func indexNear(src []byte, from int, c byte) int {
	if from+16 <= len(src) {
		near := (*[16]byte)(src[from:])
		first := scan.First(scan.Equal(binary.LittleEndian.Uint64(near[:8]), c))
		second := scan.First(scan.Equal(binary.LittleEndian.Uint64(near[8:]), c))
		if length := first + second&-(first>>3); length < 16 {
			return from + length
		}
		from += 16
	}
	return indexFrom(src, from, c)
}
