package schemaorg

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
)

// Lookup returns the term with exactly this name, or nil.
func Lookup(name string) *Term { return table().byName[name] }

// Find returns the term of a kind that has this name in any letter case, or nil.
func Find(name string, kind Kind) *Term {
	if term := Lookup(name); term != nil && term.Kind == kind {
		return term
	}
	return table().byLower[kind][strings.ToLower(name)]
}

// Cut returns the name in a URL of schema.org, however the URL is spelled: with
// http, with www or a section's subdomain, with no scheme, in the wrong case, or
// with a slash missing or to spare. It reports false for any other URL.
func Cut(url string) (name string, ok bool) {
	const host = "schema.org"
	rest := url
	if name, ok := strings.CutPrefix(url, Namespace); ok {
		return strings.Trim(name, "/#"), true
	} else if len(url) < len(host) || !strings.Contains(url[:min(len(url), 40)], ".") {
		return "", false
	}
	for _, prefix := range []string{"https:", "http:", "/", "/", "www.", "pending.", "bib.", "auto.", "health-lifesci."} {
		if scan.HasPrefixFold(rest, prefix) {
			rest = rest[len(prefix):]
		}
	}
	if !scan.HasPrefixFold(rest, host) {
		return "", false
	}
	// With no slash, only a term's name shows that this is not a longer host.
	rest = rest[len(host):]
	if rest != "" && rest[0] != '/' && rest[0] != '#' && Find(strings.TrimRight(rest, "/"), Type) == nil && Lookup(rest) == nil {
		return "", false
	}
	return strings.Trim(rest, "/#"), true
}

// Parse returns the term of a kind that a URL in any spelling, or a bare name, stands for, or nil.
func Parse(written string, kind Kind) *Term {
	if name, ok := Cut(written); ok {
		written = name
	}
	return Find(written, kind)
}

// Suggest returns the term of a kind that a name is likely a slip for, or nil.
// If allowed is not nil, it chooses among the terms that differ in more than letter case.
func Suggest(name string, kind Kind, allowed func(*Term) bool) *Term {
	if recased := Find(name, kind); recased != nil {
		return recased.Current()
	}
	return Lookup(spelling.Nearest(name, func(yield func(string) bool) {
		for term := range Terms() {
			if term.Kind == kind && spelling.MayBeNear(name, term.Name) && (allowed == nil || allowed(term)) && !yield(term.Name) {
				return
			}
		}
	})).Current()
}
