package table

import (
	"path"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// readURL also takes a relative URL, which stays so on a page that has no address.
func readURL(_ *search, c *candidate) any {
	v := &c.Value
	isURL := isLink(v) || weburl.IsHTTP(v.Text)
	isDangling := v.Kind == item.Reference && strings.Contains(v.Text, "#") // such as "#photo", which the page lacks
	scheme, _, _ := strings.Cut(v.Text, ":")
	if !isURL || isDangling || scheme == "_" || scheme == "data" || scheme == "javascript" {
		return nil
	}
	return v.Text
}

// readWebURL takes only what a browser could fetch. Templates also make "/undefined" of a value that they lack.
func readWebURL(s *search, c *candidate) (url string, ok bool) {
	url, ok = readURL(s, c).(string)
	hasOtherScheme := weburl.IsAbsolute(url) && !weburl.IsHTTP(url)
	if !ok || hasOtherScheme {
		return "", false
	}
	if weburl.IsHTTP(url) {
		_, ok = weburl.NewBase(url)
	}
	last := path.Base(url)
	return url, ok && last != "undefined" && last != "null"
}

// readLink takes the URL of the thing's own page.
func readLink(s *search, c *candidate) any {
	if c.path.String() == paths.Address {
		return c.Value.Text
	}
	url, ok := readWebURL(s, c)
	mayBeHome := s.kind.sought.Sitewide || s.page.IsPage(url)
	switch {
	case !ok:
		return nil
	case subject.IsImageFile(url):
		return s.refuse(c, "is an image")
	case subject.IsHomePage(url) && !mayBeHome:
		return s.refuse(c, "is a home page")
	}
	return url
}

// chooseLink passes over the URL of one size or colour, where the row is about them all.
func chooseLink(s *search, sources []source) candidate {
	for _, source := range sources {
		if source.isOfOneMind() {
			return source[0]
		}
		s.refuse(&source[0], "is that of one variant")
	}
	return candidate{}
}

// readImage passes over what a template makes of an image that it lacks: the site's root, or the page itself.
func readImage(s *search, c *candidate) any {
	url, ok := readWebURL(s, c)
	if !ok {
		return nil
	}
	if subject.IsHomePage(url) || s.page.IsPage(url) {
		return s.refuse(c, "is a page")
	}
	return url
}
