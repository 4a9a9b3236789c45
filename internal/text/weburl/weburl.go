// Package weburl resolves URLs as the WHATWG URL standard says, and spells them as RFC 3987 IRIs.
package weburl

import (
	"strings"

	"github.com/nlnwa/whatwg-url/url"
)

// A Base is an absolute URL that others are resolved against.
type Base struct {
	href   string // without a fragment
	iri    string
	parsed *url.Url

	// Lengths of the prefixes of href that a relative URL keeps; 0 if the shortcut does not apply.
	scheme, origin, folder, path int
}

// NewBase parses an absolute URL.
func NewBase(address string) (Base, bool) { return new(Base).Rebase(address) }

// Rebase resolves a URL to make a new base of it.
func (b *Base) Rebase(ref string) (Base, bool) {
	href, outcome := b.resolveSimple(ref)
	ok := true
	if outcome == NeedsParser {
		href, ok = b.parse(ref)
	}
	href, _, _ = strings.Cut(href, "#")
	if outcome != ResolvedIRI && !IsIRI(href) {
		return Base{href: href, iri: ToIRI(href)}, ok // what is joined to it would be no IRI either
	}
	return baseOf(href), ok
}

func baseOf(href string) Base {
	b := Base{href: href, iri: href}
	if slashes := httpPrefix(href); slashes > 0 {
		path, _, _ := strings.Cut(href, "?")
		b.scheme = slashes - len("//")
		b.origin = slashes + strings.IndexByte(href[slashes:], '/')
		b.folder = strings.LastIndexByte(path, '/') + 1
		b.path = len(path)
	}
	return b
}

// String returns the URL without its fragment.
func (b *Base) String() string { return b.href }

// Resolve returns the URL that ref stands for, or false if it does not parse.
func (b *Base) Resolve(ref string) (string, bool) {
	if href, outcome := b.resolveSimple(ref); outcome != NeedsParser {
		return href, true
	}
	return b.parse(ref)
}

// IRI returns the URL as a valid IRI, without its fragment.
func (b *Base) IRI() string { return b.iri }

func (b *Base) resolveSimple(ref string) (string, Outcome) {
	var buffer [256]byte
	href, outcome := b.AppendSimple(buffer[:0], ref)
	if outcome == NeedsParser || string(href) == ref {
		return ref, outcome
	}
	return string(href), outcome
}

func (b *Base) parse(ref string) (string, bool) {
	if b.parsed == nil && b.href != "" {
		b.parsed, _ = url.Parse(b.href)
	}
	parse := url.Parse
	if b.parsed != nil {
		parse = b.parsed.Parse
	}
	resolved, err := parse(ref)
	if err != nil {
		return "", false
	}
	return resolved.Href(false), true
}

// IsAbsolute reports whether s starts with a scheme.
func IsAbsolute(s string) bool { return schemeLength(s) > 0 }

// schemeLength returns the length of the scheme and its colon, or 0.
func schemeLength(s string) int {
	for i := range len(s) {
		switch c := s[i]; {
		case c|0x20-'a' < 26:
		case i > 0 && (c-'0' < 10 || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return i + 1
		default:
			return 0
		}
	}
	return 0
}

// IsHTTP reports whether s starts with http:// or https://.
func IsHTTP(s string) bool { return httpPrefix(s) > 0 }

func httpPrefix(s string) int {
	switch {
	case strings.HasPrefix(s, "https://"):
		return len("https://")
	case strings.HasPrefix(s, "http://"):
		return len("http://")
	}
	return 0
}

// Trim removes what the URL parser ignores at the ends of a URL.
func Trim(s string) string {
	for len(s) > 0 && s[0] <= ' ' {
		s = s[1:]
	}
	for len(s) > 0 && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}
