package jsonld

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// An escape is a backslash and what follows it.
type escape struct {
	char rune // or nothing
	size int  // 0 where the backslash stands for itself
	json bool // JSON has it
}

const nothing rune = -1

// escapeAt reads the escape that a text starts with, as JSON, JavaScript or Python would.
func escapeAt(text []byte) escape {
	const letters, meanings = "bfnrt", "\b\f\n\r\t"
	if len(text) < 2 {
		return escape{}
	}
	c := text[1]
	if c == '/' || c == '"' || c == '\\' {
		return escape{rune(c), 2, true}
	}
	if i := strings.IndexByte(letters, c); i >= 0 {
		return escape{rune(meanings[i]), 2, true}
	}
	switch {
	case c == 'u' || c == 'U':
		return unicodeEscape(text)
	case c == 'x':
		return byteEscape(text)
	case c == 'v' && (len(text) == 2 || !isLower(text[2])):
		return escape{char: '\v', size: 2}
	case hasPrefix(text[1:], "\r\n"):
		return escape{char: nothing, size: 3}
	case isLineEnd(c):
		return escape{char: nothing, size: 2}
	case strings.IndexByte("'`!#$%&*+,-:;<=>?@_|~", c) >= 0: // before a dot or a bracket, it is a path's or TeX's
		return escape{char: rune(c), size: 2}
	}
	return escape{}
}

// hexAfter reads so many hexadecimal digits after a prefix.
func hexAfter(text []byte, prefix string, digits int) (rune, bool) {
	end := len(prefix) + digits
	if len(text) < end || !hasPrefix(text, prefix) {
		return 0, false
	}
	var n uint32
	for _, c := range text[len(prefix):end] {
		switch lower := c | 0x20; {
		case isDigit(c):
			n = n<<4 | uint32(c-'0')
		case 'a' <= lower && lower <= 'f':
			n = n<<4 | uint32(lower-'a'+10)
		default:
			return 0, false
		}
	}
	return rune(n), n <= utf8.MaxRune
}

func unicodeEscape(text []byte) escape {
	const size = len(`\u0000`)
	if char, ok := hexAfter(text, `\u`, 4); ok {
		if !utf16.IsSurrogate(char) {
			return escape{char, size, true}
		}
		low, _ := hexAfter(text[size:], `\u`, 4)
		if pair := utf16.DecodeRune(char, low); pair != utf8.RuneError {
			return escape{pair, 2 * size, true}
		}
		return escape{utf8.RuneError, size, true}
	}
	if char, ok := hexAfter(text, `\U`, 8); ok {
		return escape{char: char, size: len(`\U00000000`)}
	}
	brace := bytes.IndexByte(text[:min(len(text), len(`\u{10FFFF}`))], '}')
	if digits := brace - len(`\u{`); digits > 0 {
		if char, ok := hexAfter(text, `\u{`, digits); ok {
			return escape{char: char, size: brace + 1}
		}
	}
	return escape{}
}

// byteEscape reads \xE9 as JavaScript does, and \xC3\xA9 as the UTF-8 that PHP and Python mean by it.
func byteEscape(text []byte) escape {
	const size = len(`\x00`)
	run := make([]byte, 0, utf8.UTFMax)
	for len(run) < utf8.UTFMax {
		b, ok := hexAfter(text[len(run)*size:], `\x`, 2)
		if !ok {
			break
		}
		run = append(run, byte(b))
	}
	if len(run) == 0 {
		return escape{}
	}
	if char, count := utf8.DecodeRune(run); count > 1 {
		return escape{char: char, size: count * size}
	}
	return escape{char: rune(run[0]), size: size}
}

// checkEscapes notes the faults in a string's content, and reports whether it has one reading.
// In C:\docs\new the first backslash shows that the second may be no escape either.
func (r *repairer) checkEscapes(from, to int) bool {
	hasLiteral := false
	hasLookalike := false
	for at := from; at < to; at++ {
		if r.text[at] < ' ' {
			r.note(item.CauseControlCharacter, at, at+1)
		}
		if r.text[at] != '\\' {
			continue
		}
		e := escapeAt(r.text[at:to])
		if !e.json {
			r.note(item.CauseEscape, at, min(at+max(e.size, 2), to))
		}
		beforeLetter := isLetter(r.byteAt(at + 1))
		hasLiteral = hasLiteral || beforeLetter && e.size == 0
		hasLookalike = hasLookalike || beforeLetter && e.size == 2 && isLower(r.byteAt(at+2))
		at += max(e.size-1, 0)
	}
	return !hasLiteral || !hasLookalike
}

// appendLoose appends the content of a string that a repairer read, given with its quotes.
func appendLoose(dst, quoted []byte) []byte {
	q, size := quoteAt(quoted, 0)
	text := quoted[size:]
	if q == doubleEntity || q == singleEntity {
		text = html.AppendUnescaped(nil, text[:bytes.LastIndexByte(text, '&')], true)
	} else {
		_, size = utf8.DecodeLastRune(text)
		text = text[:len(text)-size]
	}
	return appendUnescaped(dst, text)
}

// appendUnescaped appends a string's content. Raw line ends and NUL become what the HTML parser makes of them.
func appendUnescaped(dst, text []byte) []byte {
	for {
		end := plainEnd(text, 0)
		dst = append(dst, text[:end]...)
		text = text[end:]
		size := 1
		switch {
		case len(text) == 0:
			return dst
		case text[0] == '\\':
			e := escapeAt(text)
			dst = e.appendTo(dst)
			size = max(e.size, 1)
		case hasPrefix(text, "\r\n"):
		case text[0] == '\r':
			dst = append(dst, '\n')
		case text[0] == 0:
			dst = utf8.AppendRune(dst, utf8.RuneError)
		default:
			dst = append(dst, text[0])
		}
		text = text[size:]
	}
}

func (e escape) appendTo(dst []byte) []byte {
	switch {
	case e.size == 0:
		return append(dst, '\\')
	case e.char == nothing:
		return dst
	}
	return utf8.AppendRune(dst, e.char)
}
