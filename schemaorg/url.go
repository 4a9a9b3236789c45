package schemaorg

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Cut returns the name in a URL of schema.org, however the URL is spelled: with http, with www or a section's
// subdomain, with no scheme, in the wrong case, with a slash missing or to spare, or as the Wayback Machine
// rewrites it. It reports false for any other URL.
func Cut(url string) (name string, ok bool) {
	if name, ok := strings.CutPrefix(url, Namespace); ok {
		return trimSeparators(name), true
	}
	if name, ok := strings.CutPrefix(url, "http://schema.org/"); ok {
		return trimSeparators(name), true
	}
	rest, ok := afterHost(url, "schema.org", "pending.", "bib.", "auto.", "health-lifesci.")
	if !ok {
		return "", false
	}
	name = trimSeparators(rest)
	// With no slash, only a term's name shows that this is not a longer host.
	if rest != "" && !isSeparator(rest[0]) && Find(name, Type) == nil && Lookup(name) == nil {
		return "", false
	}
	return name, true
}

// afterHost returns what follows a host, if a URL starts with that host or one of these subdomains.
func afterHost(url, host string, subdomains ...string) (rest string, ok bool) {
	// Most of what is asked about is a bare name or prose.
	const reach = len("https://health-lifesci.")
	if len(url) < len(host) || strings.IndexByte(url[:min(len(url), reach)], '.') < 0 {
		return "", false
	}
	rest = withoutScheme(url)
	if snapshot, ok := cutPrefixFold(rest, "web.archive.org/web/"); ok {
		_, original, _ := strings.Cut(snapshot, "/")
		rest = withoutScheme(original)
	}
	for _, subdomain := range subdomains {
		rest, _ = cutPrefixFold(rest, subdomain)
	}
	return cutPrefixFold(rest, host)
}

// withoutScheme removes a "www." too.
func withoutScheme(url string) string {
	if rest, ok := strings.CutPrefix(url, "https://"); ok { // as nearly all are written
		url = rest
	} else {
		for _, prefix := range [...]string{"https:", "http:", "/", "/"} {
			url, _ = cutPrefixFold(url, prefix)
		}
	}
	url, _ = cutPrefixFold(url, "www.")
	return url
}

func cutPrefixFold(s, prefix string) (rest string, found bool) {
	if scan.HasPrefixFold(s, prefix) {
		return s[len(prefix):], true
	}
	return s, false
}

func isSeparator(c byte) bool { return c == '/' || c == '#' }

func trimSeparators(name string) string {
	for name != "" && isSeparator(name[0]) {
		name = name[1:]
	}
	for name != "" && isSeparator(name[len(name)-1]) {
		name = name[:len(name)-1]
	}
	return name
}
