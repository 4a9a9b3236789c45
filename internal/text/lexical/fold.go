package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// fold trims text, and gives its digits, spaces and punctuation their ASCII forms.
// It returns "" for text that is too long to be one value.
func fold(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > longestForgiven {
		return ""
	}
	return strings.TrimSpace(strings.Map(foldRune, text))
}

func foldRune(r rune) rune {
	const fullWidthOffset = '！' - '!'
	switch {
	case r == '\n':
		return r // digits on two lines are two numbers
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～':
		return r - fullWidthOffset
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case r == '’' || r == 'ʼ' || r == '٬':
		return '\''
	case r == '٫':
		return '.'
	case unicode.IsDigit(r):
		return '0' + digitValue(r)
	case unicode.Is(unicode.Cf, r):
		return -1 // such as the marks of direction around a price in Arabic
	}
	return r
}

// digitValue relies on Unicode's rule that each script's digits are a run of ten, from zero.
func digitValue(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (digit - first) % 10
}

// isAmong reports whether a word is in a list with spaces between its words, letter case aside.
func isAmong(word, list string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if len(listed) == len(word) && strings.EqualFold(listed, word) {
			return true
		}
	}
	return false
}

func hasDigit(s string) bool { return strings.IndexFunc(s, unicode.IsNumber) >= 0 }
