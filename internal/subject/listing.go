package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// WhyListing returns a sentence if the page's markup says that it is a list of things, and otherwise "".
func (p *Page) WhyListing() string {
	const fewestMembers = 3
	if strings.EqualFold(p.openGraph("type"), "product.group") {
		return "The page's og:type is that of a group of products."
	}
	if p.callsItselfCollection() {
		return "The page calls itself a collection or the results of a search."
	}
	mayBeList := func(g *typeGroup) bool { return !p.Is(g.items[0], "BreadcrumbList", "HowToSection", "OfferCatalog") }
	for _, it := range p.itemsIn(mayBeList) {
		members := p.Walker.Property(it, "itemListElement")
		isLongList := len(members) >= fewestMembers && p.standsFree(it)
		if isLongList && !p.Is(members[0].Item, "SiteNavigationElement", "Review", "MediaObject") {
			return fmt.Sprintf("The page has a list of %d things.", len(members))
		}
	}
	return ""
}

func (p *Page) callsItselfCollection() bool {
	isCollection := func(g *typeGroup) bool { return p.Is(g.items[0], "CollectionPage", "SearchResultsPage") }
	return slices.ContainsFunc(p.itemsIn(isCollection), p.standsFree)
}

func (p *Page) standsFree(it *item.Item) bool { return !it.Aside && p.placeOf(it) >= free }

// whyTeasers is [Page.WhyListing] by HTML's own elements: many articles that each link to a page,
// and none that is the page's own.
func (p *Page) whyTeasers() string {
	const fewest = 6 // other pages often end with three or four
	teasers := len(p.doc.Outline.Values(item.PageTeasers))
	if teasers < fewest || p.has(p.doc.Outline, item.PageArticle) {
		return ""
	}
	return fmt.Sprintf("The page has %d article elements that link to other pages.", teasers)
}
