package sitemap

import (
	"bufio"
	"bytes"
	"strconv"
	"unicode/utf8"
)

// A cleaner drops the characters that XML forbids, and references to them, and replaces bytes that are not UTF-8.
// They come with a product's name or an image's caption, and the decoder would give up the rest of the file.
//
// The decoder reads an [io.ByteReader] without looking ahead, so the text can still change its encoding.
type cleaner struct {
	text    *bufio.Reader
	pending []byte // of the last character
	buffer  [utf8.UTFMax]byte
}

func (c *cleaner) ReadByte() (byte, error) {
	for len(c.pending) == 0 {
		r, _, err := c.text.ReadRune()
		if err != nil {
			return 0, err
		}
		if !isAllowed(r) {
			continue
		}
		if r == '&' && c.skipForbiddenReference() {
			continue
		}
		c.pending = utf8.AppendRune(c.buffer[:0], r)
	}
	next := c.pending[0]
	c.pending = c.pending[1:]
	return next, nil
}

func (c *cleaner) Read(p []byte) (n int, err error) {
	if len(p) == 0 {
		return 0, nil
	}
	p[0], err = c.ReadByte()
	if err != nil {
		return 0, err
	}
	return 1, nil
}

// skipForbiddenReference reads past what follows an ampersand, if that is such as "#11;" or "#x1F;".
func (c *cleaner) skipForbiddenReference() bool {
	ahead, _ := c.text.Peek(len("#x0000FFFF;"))
	reference, _, isClosed := bytes.Cut(ahead, []byte(";"))
	digits, isNumeric := bytes.CutPrefix(reference, []byte("#"))
	if !isClosed || !isNumeric {
		return false
	}
	base := 10
	if hex, isHex := bytes.CutPrefix(digits, []byte("x")); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseInt(string(digits), base, 32)
	if err != nil || isAllowed(rune(code)) {
		return false
	}
	_, _ = c.text.Discard(len(reference) + len(";")) // they are buffered
	return true
}

// https://www.w3.org/TR/xml/#charsets
func isAllowed(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r'
	}
	return r != 0xFFFE && r != 0xFFFF
}
