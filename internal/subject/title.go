package subject

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// titles are what a page calls itself, without its site's name. Each text is a [wording.Key].
type titles struct {
	headings []string
	others   []string
	words    []wording.Words // of them all
}

func (p *Page) pageTitles() *titles {
	if p.titles != nil {
		return p.titles
	}
	t := new(titles)
	add := func(list *[]string, text string) {
		if key := wording.Key(text); key != "" {
			*list = append(*list, key)
			t.words = append(t.words, wording.OfKey(key))
		}
	}
	for _, heading := range p.doc.Outline.Values(item.PageHeading) {
		isLogo := p.IsSiteName(heading.Text) && !p.location().isHome()
		if !isLogo {
			add(&t.headings, heading.Text)
		}
	}
	for _, title := range [...]string{p.doc.Outline.Get(item.PageTitle).Text, p.openGraph("title")} {
		title = p.WithoutSiteName(title)
		add(&t.others, title)
		if start := startOfTitle(title); start != title && len(t.headings) == 0 {
			add(&t.others, start) // the rest may be a site's name that the page gives nowhere else
		}
	}
	p.titles = t
	return t
}

// A naming says how well the page's titles name a thing. The examples are for a thing called "Oak stool".
type naming uint8

const (
	unrelated    naming = iota // "Privacy"
	untitled                   // the page has no title, or the thing no name
	sharesWord                 // "Oak furniture"
	named                      // "Why we chose the oak stool for our hall"
	namedClosely               // "The Oak Stool"
	isTitle                    // the title is "Oak stool | Shop"
	isHeading                  // an h1 is "Oak stool"
)

func (p *Page) naming(names []string) naming {
	t := p.pageTitles()
	if len(names) == 0 || len(t.words) == 0 {
		return untitled
	}
	best := unrelated
	for _, name := range names {
		switch {
		case slices.Contains(t.headings, name):
			return isHeading
		case slices.Contains(t.others, name):
			best = isTitle
			continue
		}
		words := wording.OfKey(name)
		for _, title := range t.words {
			best = max(best, namingBy(title, words))
		}
	}
	return best
}

// IsInTitle reports whether one of the page's titles has most of the words of a name.
func (p *Page) IsInTitle(name string) bool { return p.naming([]string{wording.Key(name)}) >= named }

func namingBy(title, name wording.Words) naming {
	const most = 0.75
	switch share := name.ShareIn(title); {
	case name.Likeness(title) >= most:
		return namedClosely
	case share >= most:
		return named
	case share > 0:
		return sharesWord
	}
	return unrelated
}

// separators stand between a title and what a site adds to it.
var separators = []string{" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", "｜"}

// startOfTitle returns what stands before the first separator, as "Lamp" does in "Lamp | Lighting | Shop".
func startOfTitle(title string) string {
	for _, separator := range separators {
		title, _, _ = strings.Cut(title, separator)
	}
	return title
}

// Extends reports whether a title is a heading with something more after a separator.
func Extends(title, heading string) bool {
	rest, found := strings.CutPrefix(title, heading)
	return found && slices.ContainsFunc(separators, func(s string) bool { return strings.HasPrefix(rest, s) })
}

// WithoutSiteName removes the name of the page's site from either end of a title.
func (p *Page) WithoutSiteName(title string) string {
	for _, separator := range separators {
		if at := strings.LastIndex(title, separator); at > 0 && p.IsSiteName(title[at+len(separator):]) {
			title = title[:at]
		}
		if site, rest, _ := strings.Cut(title, separator); rest != "" && p.IsSiteName(site) {
			title = rest
		}
	}
	return title
}

// SiteNameTag is the one plain meta tag that a [Page] reads from the outline.
const SiteNameTag = item.PageMetaPrefix + "application-name"

// IsSiteName reports whether a text is the name of the page's site or publisher, or its host.
func (p *Page) IsSiteName(text string) bool {
	const longest = 80
	if len(text) > longest {
		return false
	}
	if p.siteNames == nil {
		p.siteNames = p.findSiteNames()
	}
	name := wording.Squeezed(text)
	return name != "" && slices.Contains(p.siteNames, name)
}

func (p *Page) findSiteNames() []string {
	const maxItems = 64
	host := p.location().host
	label, _, _ := strings.Cut(host, ".")
	names := []string{host, label, p.openGraph("site_name")}
	names = append(names, p.doc.Outline.Get(SiteNameTag).Text)
	items := filtered(paths.TopLevel(p.doc), func(it *item.Item) bool { return it.Syntax != item.Microformats })
	for _, it := range items[:min(len(items), maxItems)] {
		if publisher := p.Walker.Get(it, "publisher").Item; publisher != nil {
			names = append(names, p.Walker.Get(publisher.Whole(), "name").Text)
		}
		if it.HasType("https://schema.org/WebSite") {
			names = append(names, p.Walker.Get(it, "name").Text)
		}
	}
	names = slices.Compact(names)
	for i, name := range names {
		names[i] = wording.Squeezed(name)
	}
	return names
}
