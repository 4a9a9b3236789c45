package robots

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

const ownToken = "itemgraph"

// Tokens returns the product tokens that a client answers to, the one that counts most first.
func Tokens(client *fetch.Client) []string {
	if name := crawlerName(cmp.Or(client.Header.Get("User-Agent"), client.UserAgent)); name != "" {
		return []string{name, ownToken}
	}
	return []string{ownToken}
}

// crawlerName returns the product token of a User-Agent. One that starts as a browser's has it further on:
// after "compatible;", or in a word such as "ExampleBot/0.1".
func crawlerName(userAgent string) string {
	first := leadingToken(userAgent)
	if !strings.EqualFold(first, "Mozilla") {
		return first
	}
	words := strings.FieldsFunc(userAgent, func(r rune) bool { return strings.ContainsRune(" ();,", r) })
	for i, word := range words[1:] {
		name := leadingToken(word)
		isCrawler := strings.EqualFold(words[i], "compatible") || soundsLikeCrawler(name) // words[i] is the one before
		if name != "" && isCrawler {
			return name
		}
	}
	return first
}

func soundsLikeCrawler(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "bot") || strings.HasSuffix(name, "crawler") || strings.HasSuffix(name, "spider")
}

// leadingToken returns the name at the start of a text such as "name/1.0".
func leadingToken(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		isLetterOrDigit := r < 0x80 && isAlphanumeric(byte(r))
		return isLetterOrDigit || r == '-' || r == '_'
	})
	return text[:len(text)-len(rest)]
}
