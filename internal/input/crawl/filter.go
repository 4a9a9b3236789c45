package crawl

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/itemgraph/itemgraph/internal/input"
)

// The reasons for which a [Filter] passes over a URL.
const (
	SkippedExcluded    input.Skip = "URLs that --exclude matches"
	SkippedNotIncluded input.Skip = "URLs that no --include matches"
)

// A Filter chooses among URLs. Its zero value takes all.
type Filter struct{ include, exclude []pattern }

// A pattern is a glob for a path, as in .gitignore, and perhaps "?" and a glob for the query.
type pattern struct {
	path  string
	query string // "" for any, or none
}

// NewFilter reads the patterns of --include and --exclude.
func NewFilter(include, exclude []string) (f Filter, err error) {
	f.include, err = parsePatterns("include", include)
	if err == nil {
		f.exclude, err = parsePatterns("exclude", exclude)
	}
	return f, err
}

func parsePatterns(option string, texts []string) (patterns []pattern, _ error) {
	for _, text := range texts {
		path, query, hasQuery := strings.Cut(text, "?")
		switch {
		case strings.Contains(path, "://"):
			return nil, fmt.Errorf("--%s takes a path such as /products/*, with no scheme or host", option)
		case text == "", strings.HasPrefix(text, "^"), !doublestar.ValidatePattern(text):
			return nil, fmt.Errorf("--%s %.200q is not a pattern such as /products/* or *.html", option, text)
		case hasQuery && query == "":
			query = "*"
		}
		if plain, err := url.PathUnescape(path); err == nil && doublestar.ValidatePattern(plain) {
			path = plain // as it was copied from an address bar
		}
		if slices.Contains([]string{"", "*", "/*"}, path) {
			path = "" // the root, under which everything lies
		} else if !strings.HasPrefix(path, "/") {
			path = "/**/" + path
		}
		patterns = append(patterns, pattern{path: strings.TrimSuffix(path, "/"), query: withoutSlashes(query)})
	}
	return patterns, nil
}

// withoutSlashes lets a star match across the slashes of a query, where they separate no folders.
func withoutSlashes(query string) string { return strings.ReplaceAll(query, "/", "%2F") }

// Judge returns why a URL is passed over, or "".
func (f Filter) Judge(address *url.URL) input.Skip {
	matches := func(p pattern) bool { return p.matchesPath(address.Path) && p.matchesQuery(address.RawQuery) }
	switch {
	case slices.ContainsFunc(f.exclude, matches):
		return SkippedExcluded
	case len(f.include) > 0 && !slices.ContainsFunc(f.include, matches):
		return SkippedNotIncluded
	}
	return ""
}

// TakesAll reports whether the filter has no pattern.
func (f Filter) TakesAll() bool { return len(f.include)+len(f.exclude) == 0 }

// matchesPath is also true of all that lies under a folder which matches.
func (p pattern) matchesPath(path string) bool {
	path = "/" + strings.TrimPrefix(path, "/")
	return doublestar.MatchUnvalidated(p.path, path) || doublestar.MatchUnvalidated(p.path+"/**", path)
}

// matchesQuery tries the whole of a query, and each of its parameters.
func (p pattern) matchesQuery(query string) bool {
	if p.query == "" || query == "" {
		return p.query == ""
	}
	query = withoutSlashes(query)
	matches := func(text string) bool { return doublestar.MatchUnvalidated(p.query, text) }
	return matches(query) || slices.ContainsFunc(strings.Split(query, "&"), matches)
}
