package subject

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Choice says which of several sorts of thing a page is about.
type Choice struct {
	Sort      int      // a place among those that were given, or -1 for none
	Subject   *Subject // with no sort, it has only Why
	IsListing bool
	Listed    int // the sort of which a listing has several things, or -1
}

// A claim says how strongly a page is about a subject. The greatest wins.
type claim uint8

const (
	noClaim    claim = iota
	doubtful         // it has only a label, or a microformat that may be a teaser
	ofBusiness       // a business that may be there for its site
	ofArticle        // which is often only the post that presents something else
	ofOwnPage        // a business with a page of its own
	byTags           // a product, recipe, event or job, as are those below
	byBeingAlone
	byBeingSingledOut
)

// Choose returns the sort of thing that the page is about. Each sort must have types.
// With takeDoubtful, a subject of which there is only a hint is better than none.
func (p *Page) Choose(sorts []*Sought, takeDoubtful bool) Choice {
	choice := Choice{Sort: -1, Listed: -1}
	subjects := make([]*Subject, len(sorts))
	hasArticle := false
	for i, s := range sorts {
		subjects[i] = p.About(s)
		hasArticle = hasArticle || seeks(s, "Article") && subjects[i].Basis == Items
		isLongest := choice.Listed < 0 || subjects[i].Listed > subjects[choice.Listed].Listed
		if subjects[i].Listed > 0 && isLongest {
			choice.Listed = i
		}
	}
	best := noClaim
	for i, s := range sorts {
		// An event or a recipe that is sold is marked as a product too, so the product gives way.
		own := p.claimOf(s, subjects[i], hasArticle)
		if own > best || own == best && own > noClaim && seeks(sorts[choice.Sort], "Product") {
			best = own
			choice.Sort = i
		}
	}
	whyListing := cmp.Or(p.WhyListing(), p.whyTeasers())
	if choice.Listed >= 0 {
		whyListing = subjects[choice.Listed].Why
	}
	if best > doubtful || best == doubtful && takeDoubtful && whyListing == "" {
		return Choice{Sort: choice.Sort, Subject: subjects[choice.Sort], Listed: -1}
	}
	why := cmp.Or(whyListing, "The page's markup does not show it to be about one thing of these kinds.")
	none := &Subject{Why: why}
	if choice.Listed >= 0 {
		none.Listed = subjects[choice.Listed].Listed
	}
	return Choice{Sort: -1, Subject: none, IsListing: whyListing != "", Listed: choice.Listed}
}

func seeks(s *Sought, typeName string) bool {
	return slices.ContainsFunc(s.Types, func(t query.Type) bool { return t.URL() == schemaorg.Namespace+typeName })
}

func (p *Page) claimOf(sort *Sought, s *Subject, hasArticle bool) claim {
	switch {
	case s.Basis <= TheSite:
		return noClaim
	case seeks(sort, "Article"):
		return p.claimOfArticle(s)
	case sort.Sitewide:
		return p.claimOfBusiness(s)
	case s.Basis == Microformat && s.Fallback.thing.naming < named && s.Fallback.thing.match <= unsure:
		return doubtful
	case s.Basis != Items:
		return byTags
	case s.thing.match == elsewhere && hasArticle: // the article is about it, and it has a page of its own
		return doubtful
	case s.thing.match > unsure || s.thing.naming >= namedClosely || s.thing.place == declared:
		return byBeingSingledOut
	}
	return byBeingAlone
}

func (p *Page) claimOfBusiness(s *Subject) claim {
	switch {
	case s.Basis == Items && (p.location().isHome() || s.thing.naming >= namedClosely):
		return ofOwnPage
	case s.Basis == Items || s.Basis == Tags && s.Fallback == nil:
		return ofBusiness
	}
	return doubtful
}

// claimOfArticle is wary, since templates call any page an article.
func (p *Page) claimOfArticle(s *Subject) claim {
	isCollection := func(it *item.Item) bool { return p.placeOf(it) >= free && p.isCollection(it) }
	if p.location().isHome() || slices.ContainsFunc(p.items(), isCollection) {
		return doubtful
	}
	if s.Basis == Items {
		return ofArticle
	}
	hasDate := s.Basis == Tags || s.Basis == Microformat
	// Templates date every WebPage, so such a date counts only on a page that is one article element and no teasers.
	isDated := func(it *item.Item) bool { return p.has(it, "datePublished") }
	hasPageDate := slices.ContainsFunc(s.Shared, isDated) && !p.has(p.doc.Outline, item.PageTeasers)
	hasDatedElement := p.has(p.doc.Outline, item.PageArticle) && (hasDate || hasPageDate)
	// A site that describes its page in schema.org would say so there if that were an article.
	isPlainPage := slices.ContainsFunc(paths.TopLevel(p.doc), func(it *item.Item) bool { return p.Is(it, "WebPage") })
	isListing := p.WhyListing() != "" || p.whyTeasers() != ""
	isLikely := !isListing && (hasDate || !isPlainPage)
	if hasDatedElement || isLikely {
		return ofArticle
	}
	return doubtful
}
