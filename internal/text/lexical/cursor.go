package lexical

import (
	"strings"
	"unicode"
)

// A cursor is the part of a string that is still to be read.
type cursor string

func (c *cursor) skip(b byte) bool {
	found := *c != "" && (*c)[0] == b
	if found {
		*c = (*c)[1:]
	}
	return found
}

// skipAny skips one byte of a set.
func (c *cursor) skipAny(set string) bool {
	return *c != "" && strings.IndexByte(set, (*c)[0]) >= 0 && c.skip((*c)[0])
}

// skipAll skips a run of the characters of a set.
func (c *cursor) skipAll(set string) { *c = cursor(strings.TrimLeft(string(*c), set)) }

func (c *cursor) take(length int) string {
	taken := string((*c)[:length])
	*c = (*c)[length:]
	return taken
}

func (c *cursor) digits() string { return c.take(span(string(*c), isDigit)) }

// word reads a run of the letters of any script.
func (c *cursor) word() string {
	rest := strings.TrimLeftFunc(string(*c), isWordRune)
	return c.take(len(*c) - len(rest))
}

func (c cursor) atDigit() bool { return c != "" && isDigit(c[0]) }

// span returns the length of the prefix of s that has only allowed bytes.
func span(s string, allowed func(byte) bool) int {
	n := 0
	for n < len(s) && allowed(s[n]) {
		n++
	}
	return n
}

// valueOf returns the value of a few digits.
func valueOf(digits string) int {
	n := 0
	for _, digit := range []byte(digits) {
		n = n*10 + int(digit-'0')
	}
	return n
}

func isDigit(c byte) bool        { return c-'0' < 10 }
func isLetter(c byte) bool       { return c|0x20-'a' < 26 }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isWordRune(r rune) bool     { return unicode.IsLetter(r) || unicode.IsMark(r) }
