package crawl

import (
	"net/url"

	"github.com/zeebo/xxh3"

	"github.com/itemgraph/itemgraph/internal/input/robots"
)

// A Key stands for a page, however its URL is spelled. It is a hash: the chance that any two of a million pages
// have the same is 1 in 37 million.
type Key uint64

// KeyOf leaves out what leads to the same page on nearly every site: the scheme, "www.", the fragment, and which
// characters are percent-encoded.
func KeyOf(address *url.URL) Key {
	return Key(xxh3.HashString(bareHost(address) + robots.Normalize(address.RequestURI())))
}

// A Set holds pages.
type Set map[Key]struct{}

// Has reports whether the set holds the page at a URL.
func (s Set) Has(address *url.URL) bool {
	_, found := s[KeyOf(address)]
	return found
}

// Add reports whether the page at a URL is new to the set.
func (s Set) Add(address *url.URL) bool {
	before := len(s)
	s[KeyOf(address)] = struct{}{}
	return len(s) > before
}
