package dump

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

var errUnended = errors.New(`it ends inside the "html" string`)

// unescaped maps the letter after a backslash to the byte that the two stand for, or to 0.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexValues has each hexadecimal digit's value plus one, and otherwise 0.
var hexValues = [256]byte{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// unquote appends to dst the text of a JSON string, which src holds from after its opening quote, and returns the
// offset of its closing quote. It lets a control character stand for itself, which is all that one could mean.
func unquote(dst *bytes.Buffer, src []byte) (length int, err error) {
	dst.Grow(len(src)) // no escape is shorter than its text
	out := dst.AvailableBuffer()[:len(src)]
	var read, written int
	for {
		// In some scripts nearly every character is an escape, and there is no run to copy.
		if read < len(src) && src[read] != '\\' {
			runRead, runWritten := copyRun(out[written:], src[read:])
			read += runRead
			written += runWritten
		}
		switch {
		case read == len(src):
			return 0, errUnended
		case src[read] == '"':
			dst.Write(out[:written])
			return read, nil
		case src[read] != '\\':
			out[written] = src[read]
			read++
			written++
			continue
		}
		char, size := unescape(src[read:])
		if size == 0 {
			return 0, fmt.Errorf("%q is no escape", src[read:min(len(src), read+unicodeEscape)])
		}
		read += size
		written += utf8.EncodeRune(out[written:], char)
	}
}

const unicodeEscape = len(`\u0000`)

// unescape returns the character of the escape that src starts with and the escape's size, or 0 if it is not one.
// Half a surrogate pair is returned as it is, and so is encoded as U+FFFD.
func unescape(src []byte) (char rune, size int) {
	if len(src) > 1 && unescaped[src[1]] != 0 {
		return rune(unescaped[src[1]]), 2
	}
	first := codeUnit(src)
	if first < 0 {
		return 0, 0
	}
	if utf16.IsSurrogate(first) {
		if pair := utf16.DecodeRune(first, codeUnit(src[unicodeEscape:])); pair != utf8.RuneError {
			return pair, 2 * unicodeEscape
		}
	}
	return first, unicodeEscape
}

// codeUnit returns the value of the \u escape that src starts with, or a negative one.
func codeUnit(src []byte) rune {
	if len(src) < unicodeEscape || src[0] != '\\' || src[1] != 'u' {
		return -1
	}
	digit := func(at int) rune { return rune(hexValues[src[at]]) - 1 }
	return digit(2)<<12 | digit(3)<<8 | digit(4)<<4 | digit(5)
}
