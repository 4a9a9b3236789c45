package subject

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A location is what is left of a URL without all that sites vary freely: the scheme, "www.", a last slash,
// the fragment, escapes, the order of parameters and those that only track a visitor.
type location struct {
	isKnown    bool   // false for a URL such as "?size=m" or "mailto:a", which cannot be placed
	host       string // "" for a URL such as "/lamp", on a page that has no address
	path       string
	parameters []string // as name=value, sorted
}

func locationOf(written string) (l location) {
	written, _, _ = strings.Cut(written, "#")
	written, query, _ := strings.Cut(written, "?")
	if weburl.IsHTTP(written) {
		_, written, _ = strings.Cut(written, ":")
	}
	if !strings.HasPrefix(written, "/") {
		return l
	}
	l.isKnown = true
	l.path = written
	if rest, hasHost := strings.CutPrefix(written, "//"); hasHost {
		host, _, _ := strings.Cut(rest, "/")
		l.host = strings.TrimPrefix(strings.ToLower(host), "www.")
		l.path = rest[len(host):]
		l.isKnown = host != ""
	}
	l.path = unescaped(strings.TrimSuffix(l.path, "/"), url.PathUnescape)
	for parameter := range strings.SplitSeq(query, "&") {
		if parameter != "" && !onlyTracks(parameter) {
			l.parameters = append(l.parameters, unescaped(parameter, url.QueryUnescape))
		}
	}
	slices.Sort(l.parameters)
	return l
}

func unescaped(text string, unescape func(string) (string, error)) string {
	if plain, err := unescape(text); err == nil {
		return plain
	}
	return text
}

// onlyTracks reports whether a parameter is one that mail, advertising and analytics services add to links.
func onlyTracks(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	for _, prefix := range [...]string{"utm_", "mc_", "mtm_", "pk_", "gad_", "_hs", "_ga"} {
		if scan.HasPrefixFold(name, prefix) {
			return true
		}
	}
	switch name {
	case "ref", "referrer", "_gl", "srsltid", "gbraid", "wbraid", "igshid", "mkt_tok", "_kx":
		return true
	}
	return strings.HasSuffix(name, "clid") || name == "msclkid" // as gclid and fbclid do
}

func (l *location) isHome() bool { return l.isKnown && l.path == "" && len(l.parameters) == 0 }

func (l *location) hasSameHost(other *location) bool {
	return l.host == other.host || l.host == "" || other.host == ""
}

// leadsElsewhere reports whether two locations are surely different pages. With /coat?size=s as the other,
// that is true of /hat and /coat?size=m, and false of /coat and /coat?color=red.
func (l *location) leadsElsewhere(other *location) bool {
	if !l.isKnown || !other.isKnown {
		return false
	}
	if !l.hasSameHost(other) || l.path != other.path || l.isHome() != other.isHome() {
		return true // since /?p=123 is not the home page
	}
	return slices.ContainsFunc(l.parameters, other.givesAnotherValue)
}

func (l *location) givesAnotherValue(parameter string) bool {
	if l.has(parameter) {
		return false
	}
	name, _, _ := strings.Cut(parameter, "=")
	at, _ := slices.BinarySearch(l.parameters, name+"=")
	return at < len(l.parameters) && strings.HasPrefix(l.parameters[at], name+"=")
}

func (l *location) has(parameter string) bool {
	_, found := slices.BinarySearch(l.parameters, parameter)
	return found
}

// names reports whether a location is that of a page. The page may have further parameters.
func (l *location) names(page *location) bool {
	lacks := func(parameter string) bool { return !page.has(parameter) }
	return l.isKnown && !l.leadsElsewhere(page) && !slices.ContainsFunc(l.parameters, lacks)
}

// A match says how closely a URL names the page. Any above 0 is the page, and a greater one is closer.
type match int

const (
	elsewhere   match = -1 // it is surely another page
	unsure      match = 0  // it may be a variant of the page, or there is nothing to go by
	byCanonical match = 1  // and one more for each parameter
	byAddress   match = 1 << 20
)

// match compares a URL with the page's address, and then with its canonical URL.
// On /coat?size=m&sort=new, the URL /coat matches and /coat?size=m matches more closely.
func (p *Page) match(l *location) match {
	switch {
	case p.address.isKnown && l.names(&p.address):
		return byAddress + match(len(l.parameters))
	case p.canonical.isKnown && l.names(&p.canonical):
		return byCanonical + match(len(l.parameters))
	}
	verdict := unsure
	for _, own := range [...]*location{&p.address, &p.canonical} {
		if own.isKnown && !l.leadsElsewhere(own) {
			return unsure
		}
		if own.isKnown {
			verdict = elsewhere
		}
	}
	return verdict
}

// IsPage reports whether a URL is that of the page.
func (p *Page) IsPage(url string) bool {
	l := locationOf(url)
	return p.match(&l) > unsure
}

// IsHomePage reports whether a URL is the root of any site.
func IsHomePage(url string) bool {
	l := locationOf(url)
	return l.isHome()
}

// IsImageFile reports whether a URL is plainly that of an image, and so of no page.
func IsImageFile(url string) bool {
	file, _, _ := strings.Cut(url, "?")
	switch strings.ToLower(path.Ext(file)) {
	case ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg":
		return true
	}
	return false
}
