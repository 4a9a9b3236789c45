package html

import (
	"strings"
	"unicode/utf8"

	xhtml "golang.org/x/net/html"
	"golang.org/x/text/encoding/charmap"
)

// https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state

const longestReferenceName = len("CounterClockwiseContourIntegral")

// appendReference decodes the character reference that src starts with, and
// returns its width. An ampersand that starts none stands for itself.
func appendReference(dst, src []byte, decoding Flags, inAttribute bool) (_ []byte, width int) {
	if len(src) > 1 && src[1] == '#' {
		r, width := numericReference(src)
		if width == 0 {
			return append(dst, '&'), 1
		}
		if decoding&asXML == 0 {
			r = asWindows1252(r)
		}
		return utf8.AppendRune(dst, r), width
	}
	text, width := namedReference(src)
	// Query strings such as "?a&copy=1" predate the rule that a reference needs no semicolon.
	inQuery := inAttribute && width > 0 && src[width-1] != ';' && width < len(src) &&
		(src[width] == '=' || isLetter(src[width]) || isDigit(src[width]))
	if width == 0 || inQuery {
		return append(dst, '&'), 1
	}
	return append(dst, text...), width
}

// asWindows1252 reads the number of a control character as the byte that its author meant.
func asWindows1252(r rune) rune {
	if r >= 0x80 && r <= 0x9F {
		if meant := charmap.Windows1252.DecodeByte(byte(r)); meant != utf8.RuneError {
			return meant
		}
	}
	return r
}

func namedReference(src []byte) (text string, width int) {
	end := 1
	for end < len(src) && end <= longestReferenceName && (isLetter(src[end]) || isDigit(src[end])) {
		end++
	}
	if end < len("&lt") {
		return "", 0
	}
	if end < len(src) && src[end] == ';' {
		end++
	}
	switch string(src[:end]) {
	case "&amp;":
		return "&", end
	case "&nbsp;":
		return "\u00A0", end
	case "&quot;":
		return `"`, end
	case "&lt;":
		return "<", end
	case "&gt;":
		return ">", end
	}
	// The table of names is x/net's. It decodes the longest name that it knows and keeps the rest.
	written := string(src[:end])
	decoded := xhtml.UnescapeString(written)
	if decoded == written {
		return "", 0
	}
	_, first := utf8.DecodeRuneInString(decoded)
	if rest := decoded[first:]; strings.HasSuffix(written, rest) {
		return decoded[:first], end - len(rest)
	}
	return decoded, end // two code points
}

func numericReference(src []byte) (r rune, width int) {
	base := rune(10)
	from := len("&#")
	if from < len(src) && src[from]|0x20 == 'x' {
		base = 16
		from++
	}
	end := from
	for ; end < len(src); end++ {
		digit := rune(src[end] - '0')
		if isLetter(src[end]) {
			digit = rune(src[end]|0x20-'a') + 10
		} else if !isDigit(src[end]) {
			break
		}
		if digit >= base {
			break
		}
		r = min(r*base+digit, utf8.MaxRune+1)
	}
	if end == from {
		return 0, 0
	}
	if end < len(src) && src[end] == ';' {
		end++
	}
	if r == 0 || !utf8.ValidRune(r) {
		r = utf8.RuneError
	}
	return r, end
}

// AppendUnescaped appends text with its character references decoded, as in an attribute or as in a paragraph.
func AppendUnescaped(dst, text []byte, inAttribute bool) []byte {
	return appendDecoded(dst, text, withReferences|withoutNUL, inAttribute)
}
