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
	subjects := make([]*Subject, len(sorts))
	for i, s := range sorts {
		subjects[i] = p.About(s)
	}
	strongest, strength := p.strongestClaim(sorts, subjects)
	found := Choice{Sort: strongest, Listed: -1}
	if strength > doubtful {
		found.Subject = subjects[strongest]
		return found
	}
	none := p.choiceOfNone(subjects)
	if strength == doubtful && takeDoubtful && !none.IsListing {
		found.Subject = subjects[strongest]
		return found
	}
	return none
}

// strongestClaim returns the place of the subject that has it, or -1.
func (p *Page) strongestClaim(sorts []*Sought, subjects []*Subject) (place int, best claim) {
	hasArticle := false
	for i, s := range sorts {
		if seeks(s, "Article") && subjects[i].Basis == Items {
			hasArticle = true
		}
	}
	place = -1
	for i, s := range sorts {
		own := p.claimOf(s, subjects[i], hasArticle)
		// An event or a recipe that is sold is marked as a product too, so the product gives way.
		winsTie := own == best && place >= 0 && seeks(sorts[place], "Product")
		if own > best || winsTie {
			place = i
			best = own
		}
	}
	return place, best
}

// choiceOfNone tells a listing from any other page that is about no one thing.
func (p *Page) choiceOfNone(subjects []*Subject) Choice {
	choice := Choice{Sort: -1, Listed: -1, Subject: new(Subject)}
	for i, s := range subjects {
		if s.Listed > choice.Subject.Listed {
			choice.Listed = i
			choice.Subject = &Subject{Why: s.Why, Listed: s.Listed}
		}
	}
	whyListing := cmp.Or(choice.Subject.Why, p.WhyListing(), p.whyTeasers())
	choice.IsListing = whyListing != ""
	choice.Subject.Why = cmp.Or(whyListing, "The page's markup singles out nothing that the table has a kind for.")
	return choice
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
	case s.thing.naming == unrelated && hasArticle && seeks(sort, "Product"): // an advertisement
		return doubtful
	}
	return byBeingAlone
}

func (p *Page) claimOfBusiness(s *Subject) claim {
	switch {
	case s.Basis == Items && (p.location().isHome() || s.thing.naming >= namedClosely):
		return ofOwnPage
	case s.Basis == Items, s.Basis == Tags && s.Fallback == nil:
		return ofBusiness
	}
	return doubtful
}

// claimOfArticle is wary, since templates call any page an article.
func (p *Page) claimOfArticle(s *Subject) claim {
	if p.location().isHome() || p.callsItselfCollection() {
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
