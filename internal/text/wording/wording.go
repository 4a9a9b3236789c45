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
func Of(text string) Words {
	words := split(text)
	slices.Sort(words)
	return slices.Compact(words)
}

// Key returns a string that is equal for texts that differ only in letter case, spacing and punctuation.
func Key(text string) string { return strings.Join(split(text), " ") }

// Squeezed is a [Key] with no spaces, which makes "The Daily Post" the same as the "thedailypost" of a host's name.
func Squeezed(text string) string { return strings.Join(split(text), "") }

// OfKey is [Of] for a text that is a [Key] already.
func OfKey(key string) Words {
	words := strings.Fields(key)
	slices.Sort(words)
	return slices.Compact(words)
}

func split(text string) []string {
	text = strings.ToLower(text[:min(len(text), maxLength)])
	words := make([]string, 0, len(text)/6+1)
	from := 0
	endWord := func(to int) {
		if to > from {
			words = append(words, text[from:to])
		}
	}
	for at, r := range text {
		switch {
		case r < utf8.RuneSelf && (r >= 'a' && r <= 'z' || r >= '0' && r <= '9'):
		case r < utf8.RuneSelf || !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			endWord(at)
			_, size := utf8.DecodeRuneInString(text[at:])
			from = at + size
		case r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			endWord(at)
			from = at + utf8.RuneLen(r)
			words = append(words, text[at:from])
		}
	}
	endWord(len(text))
	return words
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
