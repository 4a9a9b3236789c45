package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
)

// A bystander has a sought type, and is still not what its page is about.

// withoutBystanders also says why there is no main thing, for when none is left.
func (p *Page) withoutBystanders(things []*thing) (kept []*thing, whyNone string) {
	whyNone = "The page has no item of such a type."
	for _, t := range things {
		if what := p.whatBystander(t); what != "" {
			whyNone = fmt.Sprintf("The item at %v %s.", t.first().item.Span, what)
		} else {
			kept = append(kept, t)
		}
	}
	return kept, whyNone
}

// surroundings are what else a page has, for telling bystanders.
type surroundings struct {
	*Page
	wholes    map[*item.Item]bool // what other items say that they are a part of
	reviews   map[*item.Item]bool // those that another item has as its own
	headlines map[string]bool     // of its articles
	reviewed  map[string]bool     // the names of its products, businesses and the like
	titled    []*item.Item        // the items of a main sort that its titles name

	isPaywalled bool
}

// mainSorts are the types of what pages are about, and reviewedSorts those of what customers review.
var (
	mainSorts     = []string{"Article", "Product", "Recipe", "Event", "JobPosting"}
	reviewedSorts = []string{"Product", "Recipe", "Event", "LocalBusiness", "Service", "SoftwareApplication"}
)

func (p *Page) surroundings() *surroundings {
	if p.around != nil {
		return p.around
	}
	p.around = &surroundings{
		Page: p, wholes: map[*item.Item]bool{}, reviews: map[*item.Item]bool{},
		headlines: map[string]bool{}, reviewed: map[string]bool{},
	}
	for _, it := range p.itemsIn(func(*typeGroup) bool { return true }) {
		for _, v := range it.Values("isPartOf") {
			p.around.wholes[v.Item.Whole()] = true
		}
		for _, v := range it.Values("review") {
			p.around.reviews[v.Item.Whole()] = true
		}
	}
	for _, it := range paths.TopLevel(p.doc) {
		p.around.noteFree(it.Whole())
		if inner := p.Walker.Get(it, "mainEntity").Item; inner != nil {
			p.around.noteFree(inner.Whole())
		}
	}
	return p.around
}

func (b *surroundings) noteFree(it *item.Item) {
	if isFree := b.Walker.Get(it, "isAccessibleForFree").Text; strings.EqualFold(isFree, "false") {
		b.isPaywalled = true
	}
	isMainSort := b.Is(it, mainSorts...)
	isReviewed := b.Is(it, reviewedSorts...)
	isOfInterest := isMainSort || isReviewed
	if it.Aside || !isOfInterest {
		return
	}
	names := b.comparer.describe(it).names
	for _, name := range names {
		if isReviewed {
			b.reviewed[name] = true
		} else if b.Is(it, "Article") {
			b.headlines[name] = true
		}
	}
	if isMainSort && len(b.titled) < maxCompared && b.naming(names) >= named {
		b.titled = append(b.titled, it)
	}
}

// whatBystander completes a sentence about a bystander, and is "" for any other thing.
func (p *Page) whatBystander(t *thing) string {
	it := t.first().item
	if t.place == declared || !p.Is(it, "Review", "Product") {
		return ""
	}
	switch b := p.surroundings(); {
	case b.Is(it, "Review") && b.isCustomersReview(t):
		return "is a customer's review"
	case !b.Is(it, "Product"):
	case b.isSubscription(it):
		return "is the subscription that the page is a part of"
	case b.isPaywalled && t.naming == unrelated && t.match <= unsure:
		return "is sold beside the page's paywalled article"
	case b.standsForCategory(t):
		return "stands for all that the page lists"
	case b.onlyRepeatsHeadline(t):
		return "only repeats the headline of the page's article"
	}
	return ""
}

// isSubscription is true of the product by which a paywall describes its paper.
//
//	{"@type": "NewsArticle", "isPartOf": {"@type": ["CreativeWork", "Product"]}}
func (b *surroundings) isSubscription(it *item.Item) bool {
	isForSale := b.has(it, "hasVariant", "offers") && !b.Is(it, "CreativeWork")
	return b.wholes[it] && !isForSale
}

// isCustomersReview is false of a critic's review: one whose own title is the page's, or that the page has to itself.
//
//	<h1>Oak stool</h1> {"@type": "Product", "name": "Oak stool"} {"@type": "Review", "name": "Wobbles a bit"}
func (b *surroundings) isCustomersReview(t *thing) bool {
	hasOwnName := !slices.ContainsFunc(t.names(), func(name string) bool { return b.reviewed[name] })
	if t.naming >= isTitle && hasOwnName {
		return false
	}
	return b.reviews[t.first().item] || len(b.reviewed) > 0 || b.isLabelledProduct()
}

// onlyRepeatsHeadline is true of the product that a plug-in makes of a post, to get stars beside it in a search.
//
//	{"@type": "Article", "headline": "Ten tents"} {"@type": "Product", "name": "Ten tents", "offers": {...}}
func (b *surroundings) onlyRepeatsHeadline(t *thing) bool {
	isHeadline := slices.ContainsFunc(t.names(), func(name string) bool { return b.headlines[name] })
	return isHeadline && !t.hasCodeOrVariants() && !b.isLabelledProduct()
}

// standsForCategory is true of the product that a shop makes of a category, to get a range of prices in a search.
//
//	{"@type": "CollectionPage"} {"@type": "Product", "name": "Lamps", "offers": {"@type": "AggregateOffer"}}
func (b *surroundings) standsForCategory(t *thing) bool {
	offer := t.first().part("offers")
	return b.Is(offer, "AggregateOffer") && !t.hasCodeOrVariants() && b.callsItselfCollection()
}

func (t *thing) hasCodeOrVariants() bool {
	isCode := func(f fact) bool { return f.kind == codeFact || f.property == "mpn" }
	hasCode := func(d *description) bool { return slices.ContainsFunc(d.facts, isCode) }
	return len(t.variants) > 0 || slices.ContainsFunc(t.members, hasCode)
}

func (p *Page) isLabelledProduct() bool {
	label := strings.ToLower(p.openGraph("type"))
	return strings.Contains(label, "product") && label != "product.group"
}

// isBesideThePoint is true of a thing that has only being alone in its favour, on a page about something else.
//
//	<h1>Lamp</h1> <meta property=og:type content=product> {"@type": "Product", "name": "Bulb"}
func (p *Page) isBesideThePoint(t *thing) bool {
	if t.naming >= named || t.naming == untitled {
		return false
	}
	it := t.first().item
	// Sites put one product with only a rating on every page, to get stars beside each in a search.
	isOnlyRated := p.Is(it, "Product") && p.has(it, "aggregateRating") && !p.has(it, "offers", "hasVariant")
	titled := p.surroundings().titled
	if isOnlyRated && (len(titled) > 0 || t.naming == unrelated) {
		return true
	}
	isPost := func(other *item.Item) bool { return p.Is(other, "Article") } // which may present a recipe or a product
	tagsNameAnother := p.isLabelledProduct() && p.openGraph("title") != ""
	isAboutAnother := tagsNameAnother || !every(titled, isPost) || p.WhyListing() != ""
	return t.naming == unrelated && isAboutAnother
}
