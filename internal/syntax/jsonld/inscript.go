package jsonld

import (
	"bytes"
	"iter"
	"regexp"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// ContextKeyword is what [InScript] searches for.
const ContextKeyword = "@context"

var contextSearch = scan.NewWords(ContextKeyword)

// InScript yields the JSON-LD of schema.org that the text of an ordinary script holds, as an object or inside a string:
// the offset of each "@context", and the name in the first "@type" near it. No reader sees such markup, but the
// script may add it to the page.
func InScript(text []byte, census *scan.Census) iter.Seq2[int, string] {
	const reach = 400 // bytes on either side of the keyword in which its type is sought
	return func(yield func(int, string) bool) {
		for _, at := range census.Forward(contextSearch, text, 0, len(text)) {
			if !hasPrefix(text[at:], ContextKeyword) {
				continue
			}
			from := at + len(ContextKeyword)
			after := text[from:min(from+reach, len(text))]
			if !schemaContextValue().Match(after) {
				continue
			}
			before := text[max(at-reach, 0):at]
			match := typeMember().FindSubmatch(before[bytes.LastIndexByte(before, '{')+1:])
			if match == nil {
				match = typeMember().FindSubmatch(after)
			}
			if match != nil && !yield(at, string(match[1])) {
				return
			}
		}
	}
}

// keyEnd matches what parts a key from its value, with any quotes and however often they were escaped.
const keyEnd = `\\*["']\s*:[\s\[]*\\*["'` + "`]"

var (
	schemaContextValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^` + keyEnd + `https?:[^"']{2,24}schema\.org`)
	})
	typeMember = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@type` + keyEnd + `(\w+)`) })
)
