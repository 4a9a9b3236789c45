package html

import "bytes"

// Space holds the characters of ASCII white space.
const Space = " \t\n\f\r"

const replacement = "\uFFFD"

const (
	spaceChar = 1 << iota
	tagNameStop
	attrNameStop
	valueStop
)

var chars = func() (table [256]uint8) {
	for _, c := range []byte(Space) {
		table[c] = spaceChar | tagNameStop | attrNameStop | valueStop
	}
	table['>'] = tagNameStop | attrNameStop | valueStop
	table['/'] = tagNameStop | attrNameStop
	table['='] = attrNameStop
	return table
}()

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool { return chars[c]&spaceChar != 0 }

func endsTagName(c byte) bool { return chars[c]&tagNameStop != 0 }
func isLetter(c byte) bool    { return c|0x20-'a' < 26 }
func isDigit(c byte) bool     { return c-'0' < 10 }

func isEmptyEndTag(src []byte, at int) bool {
	return at+2 < len(src) && src[at+2] == '>' && src[at+1] == '/' && src[at] == '<'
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
