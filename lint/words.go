package lint

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// words are the three parts of a [Message].
type words struct{ problem, effect, fix string }

const (
	maxSubject = 200 // bytes
	maxQuoted  = 80
)

// cut shortens a string to at most n bytes, at the end of a character.
func cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// quote returns page text in quotes, short and with no control characters.
func quote(s string) string {
	if short := cut(s, maxQuoted); len(short) < len(s) {
		s = short + "…"
	}
	return strconv.Quote(s)
}

func quoteAll(texts []string) (quoted []string) {
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return quoted
}

// capitalized starts a sentence with a phrase, if that starts with an ASCII letter.
func capitalized(s string) string {
	if s == "" || s[0] >= utf8.RuneSelf {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// join returns "a, b or c" for the conjunction "or".
func join(parts []string, conjunction string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
}

func listNames(terms []*schemaorg.Term) string {
	const maxListed = 5
	var names []string
	for _, term := range terms[:min(len(terms), maxListed)] {
		names = append(names, term.Name)
	}
	if len(terms) > maxListed {
		names = append(names, "another")
	}
	return join(names, "or")
}

// grouped writes a count with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// counted returns "1 page" or "2 pages".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}
