package query

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// evidence is what speaks for and against an item being what its page is about.
type evidence struct {
	named     float64 // the share of its name's words that one of the page's titles has
	likeness  float64 // of its name and the closest of those titles
	here      bool    // it gives the page's URL as its own
	elsewhere bool    // it gives only other URLs
}

// landmarks are the titles and addresses that a page goes by.
type landmarks struct {
	titles    []wording.Words
	addresses []string // as [comparableURL] gives them
}

func (w *Walker) landmarks() *landmarks {
	if w.marks != nil {
		return w.marks
	}
	w.marks = new(landmarks)
	outline := w.doc.Outline
	openGraph := w.schemeItem(item.OpenGraph)
	titles := slices.Concat(
		[]item.Value{{Text: w.doc.Title}, openGraph.Get("title")},
		leading(outline.Values(item.PageHeading)),
	)
	for _, title := range titles {
		if words := wording.Of(title.Text); len(words) > 0 {
			w.marks.titles = append(w.marks.titles, words)
		}
	}
	for _, url := range []string{w.doc.Address, outline.Get(item.PageCanonical).Text, openGraph.Get("url").Text} {
		if url != "" {
			w.marks.addresses = append(w.marks.addresses, comparableURL(url))
		}
	}
	return w.marks
}

// IsPage reports whether a URL is the address of the walker's page, or its canonical one.
func (w *Walker) IsPage(url string) bool {
	return w.doc != nil && slices.Contains(w.landmarks().addresses, comparableURL(url))
}

// comparableURL drops what sites vary freely: the scheme, "www.", the fragment, a last slash and letter case.
func comparableURL(url string) string {
	url, _, _ = strings.Cut(strings.ToLower(url), "#")
	url = strings.TrimPrefix(strings.TrimPrefix(withoutScheme(url), "//"), "www.")
	location, parameters, _ := strings.Cut(url, "?")
	if parameters == "" {
		return strings.TrimSuffix(location, "/")
	}
	return strings.TrimSuffix(location, "/") + "?" + parameters
}

func (m *landmarks) weigh(c *candidate) {
	name := wording.Of(c.name)
	for _, title := range m.titles {
		c.named = max(c.named, name.ShareIn(title))
		c.likeness = max(c.likeness, name.Likeness(title))
	}
	for _, url := range ownURLs(c.item) {
		own := comparableURL(url)
		c.here = c.here || slices.Contains(m.addresses, own)
		c.elsewhere = c.elsewhere || m.isElsewhere(own)
	}
	c.elsewhere = c.elsewhere && !c.here
}

// isElsewhere reports whether a URL is plainly that of another page: it differs in more than its query.
func (m *landmarks) isElsewhere(url string) bool {
	location, _, _ := strings.Cut(url, "?")
	return len(m.addresses) > 0 && !slices.ContainsFunc(m.addresses, func(address string) bool {
		page, _, _ := strings.Cut(address, "?")
		return strings.HasSuffix(page, location) // without an address, the item's URL stays relative
	})
}

// ownURLs returns the URLs at which an item says that it can be seen.
func ownURLs(it *item.Item) (urls []string) {
	page := it.Get("mainEntityOfPage")
	values := slices.Concat(
		leading(it.Values("url")),
		[]item.Value{page, page.Item.Get("url"), it.Get("offers").Item.Get("url")},
	)
	if page.Kind == item.Nested {
		values = append(values, item.Value{Kind: item.URL, Text: page.Item.ID})
	}
	for _, v := range values {
		// A link to "#" or "" is one that a script fills in, and says nothing.
		if (v.Kind == item.URL || v.Kind == item.Reference) && v.Text != "" && !strings.HasSuffix(v.Text, "#") {
			urls = append(urls, v.Text)
		}
	}
	return urls
}

// mostly is the share of words from which a name counts as being in a title.
const mostly = 0.75

// score ranks the candidates of one page.
func (c *candidate) score() float64 {
	score := 0.0
	if c.named >= mostly || c.likeness >= 0.5 {
		score += 2*c.named + 2*c.likeness
	}
	if c.here {
		score += 2
	}
	if c.elsewhere {
		score -= 2
	}
	return score + 2*float64(c.place)
}

// isVouchedFor reports whether anything but being alone speaks for the candidate.
func (c *candidate) isVouchedFor() bool {
	if c.place == inPassing || c.elsewhere {
		return c.named >= mostly && c.likeness >= mostly || c.here && c.named >= mostly
	}
	return c.place == declared || c.here || c.named >= mostly || c.likeness >= mostly
}
