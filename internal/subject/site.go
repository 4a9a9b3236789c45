package subject

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
)

// withSitewideRules tells the thing that a page is about from the one that its site puts on every page.
//
//	On /contact: {"@type": "Plumber", "name": "Finch Pipes", "url": "/"}
func (p *Page) withSitewideRules(found *Subject, things []*thing) *Subject {
	if found.thing != nil && p.isAboutSitewide(found.thing) {
		return found
	}
	things = filtered(things, func(t *thing) bool { return len(t.members) > 0 })
	own := filtered(things, p.isSitesOwn)
	if len(own) > 1 { // the others are its branches
		own = filtered(own, p.hasHomeURL)
	}
	if len(own) == 0 && found.thing != nil {
		own = []*thing{found.thing}
	}
	chosen, alternatives := p.settle(own)
	switch {
	case chosen == nil || len(alternatives) > 0:
		return &Subject{Why: found.Why, Listed: found.Listed}
	case p.location().isHome():
		const why = "It is the site's own, and this is the home page."
		return &Subject{Basis: Items, Why: why, Own: chosen.items(), thing: chosen}
	}
	const why = "It is the site's own, though the page is about something else."
	return &Subject{Basis: TheSite, Why: why, Own: chosen.items(), thing: chosen, Listed: found.Listed}
}

// isAboutSitewide asks more than for other sorts, since every title may have the name of the site's own thing.
func (p *Page) isAboutSitewide(t *thing) bool {
	switch {
	case t.place == declared || t.match > unsure:
		return true
	case p.isSitesOwn(t):
		return false
	}
	headings := p.pageTitles().headings
	isInHeading := slices.ContainsFunc(headings, func(heading string) bool {
		return slices.ContainsFunc(t.names(), func(name string) bool { return strings.Contains(heading, name) })
	})
	return isInHeading || t.naming >= namedClosely || len(p.pageTitles().words) == 0
}

func (p *Page) isSitesOwn(t *thing) bool {
	return p.hasHomeURL(t) || slices.ContainsFunc(t.names(), p.isLikeSiteName)
}

func (p *Page) hasHomeURL(t *thing) bool {
	return slices.ContainsFunc(t.members, func(d *description) bool {
		return d.url.isHome() && d.url.hasSameHost(p.location())
	})
}

// isLikeSiteName also takes "Finch Pipes Ltd" on finchpipes.example.
func (p *Page) isLikeSiteName(name string) bool {
	const shortest = 8 // a shorter host starts a name by chance too often
	label, _, _ := strings.Cut(p.location().host, ".")
	startsLikeHost := len(label) >= shortest && strings.HasPrefix(wording.Squeezed(name), wording.Squeezed(label))
	return startsLikeHost || p.IsSiteName(name)
}
