// Package wording compares short texts, such as a product's name and a page's title, by their words.
package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words are those of a text in lower case, sorted and without repeats.
type Words []string

// maxLength bounds the bytes that are looked at. A longer text is no name.
const maxLength = 512

// Of returns the words of a text. In scripts that have no spaces, each character is a word.
func Of(text string) Words { return OfKey(Key(text)) }

// Key returns a string that is equal for texts that differ only in letter case, spacing and punctuation.
func Key(text string) string { return join(text, " ") }

// Squeezed is a [Key] with no spaces, which makes "The Daily Post" the same as the "thedailypost" of a host's name.
func Squeezed(text string) string { return join(text, "") }

// OfKey is [Of] for a text that is a [Key] already.
func OfKey(key string) Words {
	words := strings.Fields(key)
	slices.Sort(words)
	return slices.Compact(words)
}

// join returns the words of a text in lower case, with a gap between them.
func join(text, gap string) string {
	joined := make([]byte, 0, maxLength)
	isInWord := false
	for _, r := range text[:min(len(text), maxLength)] {
		r = unicode.ToLower(r)
		if !isWordPart(r) {
			isInWord = false
			continue
		}
		standsAlone := r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		if startsWord := standsAlone || !isInWord; startsWord && len(joined) > 0 {
			joined = append(joined, gap...)
		}
		joined = utf8.AppendRune(joined, r)
		isInWord = !standsAlone
	}
	return string(joined)
}

func isWordPart(lower rune) bool {
	if lower < utf8.RuneSelf {
		return uint32(lower-'a') < 26 || uint32(lower-'0') < 10
	}
	return unicode.In(lower, unicode.Letter, unicode.Digit, unicode.Mark)
}

// ShareIn returns the share of the words that another text has too, from 0 to 1.
func (w Words) ShareIn(other Words) float64 {
	if len(w) == 0 {
		return 0
	}
	return float64(w.common(other)) / float64(len(w))
}

// Likeness returns the share of the words of both texts that the other has too, from 0 to 1.
func (w Words) Likeness(other Words) float64 {
	if len(w) == 0 {
		return 0
	}
	return 2 * float64(w.common(other)) / float64(len(w)+len(other))
}

func (w Words) common(other Words) (count int) {
	for _, word := range w {
		if _, found := slices.BinarySearch(other, word); found {
			count++
		}
	}
	return count
}
