package subject

import (
	"fmt"
	"path"
	"slices"
)

// A rule singles out some of the things that could be the main one. They are tried in this order,
// and each chooses among those that the ones before have left.
type rule struct {
	why  string
	keep func(pool []*thing) []*thing
}

var rules = []rule{{
	// {"@type": "ItemPage", "mainEntity": {"@type": "Product"}}
	"It is the page's mainEntity.",
	func(pool []*thing) []*thing {
		return filtered(pool, func(t *thing) bool { return t.place == declared })
	},
}, {
	// On /lamp: {"name": "Lamp", "url": "/lamp"} {"name": "Bulb", "url": "/bulb"}
	"It has the page's URL.",
	closestToPage,
}, {
	// <h1>Teapot</h1> {"name": "Teapot lid"} {"name": "Teapot"}
	"Its name is the page's heading.",
	func(pool []*thing) []*thing {
		return filtered(pool, func(t *thing) bool { return t.naming == isHeading })
	},
}, {
	// <title>Teapot | Shop</title> {"name": "Teapot lid"} {"name": "Teapot"}
	"Its name is the page's title.",
	func(pool []*thing) []*thing {
		return filtered(pool, func(t *thing) bool { return t.naming >= isTitle })
	},
}}

func closestToPage(pool []*thing) []*thing {
	closest := unsure
	for _, t := range pool {
		closest = max(closest, t.match)
	}
	return filtered(pool, func(t *thing) bool { return t.match == closest && closest > unsure })
}

// main returns the one of some things that the page is about.
func (p *Page) main(things []*thing) *Subject {
	wholes := filtered(things, func(t *thing) bool { return t.group == nil })
	for _, t := range wholes {
		p.weigh(t)
	}
	wholes, whyNone := p.withoutBystanders(wholes)
	pool := filtered(wholes, (*thing).mayBeMain)
	why := ""
	for _, r := range rules {
		kept := r.keep(pool)
		if len(kept) > 0 && (why == "" || len(kept) < len(pool)) {
			pool = kept
			why = r.why
		}
	}
	rivals := filtered(wholes, (*thing).isOnShow)
	if why == "" {
		pool, why = p.withoutSinglingOut(pool, rivals)
	}
	chosen, alternatives := p.settle(pool)
	switch {
	case chosen != nil:
		p.joinFragments(chosen, wholes)
		return p.subjectOf(chosen, alternatives, why)
	case len(rivals) > 1:
		const several = "The page has %d things of the type %s or the like, and no URL, heading or title singles one out."
		typeName := path.Base(rivals[0].first().item.Types[0])
		return &Subject{Why: fmt.Sprintf(several, len(rivals), typeName), Listed: len(rivals)}
	case len(wholes) > 0:
		whyNone = wholes[0].whyNotMain()
	}
	return &Subject{Why: whyNone}
}

// isProminent is true of a thing that the page puts forward as its own.
func (t *thing) isProminent() bool { return t.place >= free && !t.inAside && t.match != elsewhere }

// isOnShow is true of a thing that counts towards a listing.
func (t *thing) isOnShow() bool { return t.place >= listed && !t.inAside }

// mayBeMain asks more of a thing that is not prominent: the page's titles must bear it out.
func (t *thing) mayBeMain() bool {
	switch {
	case t.isProminent():
		return true
	case t.place >= free || t.match > unsure:
		return t.naming >= named
	}
	return t.naming >= namedClosely
}

func (t *thing) whyNotMain() string {
	where := "is only mentioned by another item"
	switch {
	case t.inAside:
		where = "is in an aside"
	case t.match == elsewhere:
		where = "has another page's URL"
	case t.place == listed:
		where = "is a member of a list"
	case t.place >= free:
		where = "stands beside what the page is about"
	}
	return fmt.Sprintf("The item at %v %s, and the title does not name it.", t.first().item.Span, where)
}

// withoutSinglingOut returns the things that are left where no rule applies.
func (p *Page) withoutSinglingOut(pool, rivals []*thing) (left []*thing, why string) {
	hasName := func(t *thing) bool { return len(t.names()) > 0 }
	if slices.ContainsFunc(pool, hasName) { // the others are fragments of one
		pool = filtered(pool, hasName)
		rivals = filtered(rivals, hasName)
	}
	if len(pool) == 0 {
		return nil, ""
	}
	preferred := slices.MinFunc(pool, byTrust)
	rivals = filtered(rivals, func(t *thing) bool { return t.rank <= preferred.rank })
	isNamesake := func(t *thing) bool { return t == preferred || haveCommon(t.names(), preferred.names()) }
	if every(rivals, isNamesake) {
		// {"name": "Lamp"}
		if p.isBesideThePoint(preferred) {
			return nil, ""
		}
		return filtered(pool, isNamesake), "It is the only such thing on the page."
	}
	// <h1>Acme Lamp</h1> {"name": "Lamp"} {"name": "Bulb", "url": "/bulb"} {"name": "Rug", "url": "/rug"}
	prominent := countBySyntax(filtered(pool, (*thing).isProminent))
	left = filtered(pool, func(t *thing) bool {
		return t.isProminent() && t.naming >= named && prominent[t.first().item.Syntax] == 1
	})
	return left, "The title names it, and the others belong to other pages."
}

// settle returns the main thing among those that nothing tells apart, with its alternatives, or nil for a listing.
func (p *Page) settle(pool []*thing) (chosen *thing, alternatives []*thing) {
	if prominent := filtered(pool, (*thing).isProminent); len(prominent) > 0 {
		pool = prominent
	}
	if len(pool) == 0 {
		return nil, nil
	}
	// What another syntax adds is the same thing again, as a second plug-in sees it.
	chosen = slices.MinFunc(pool, byTrust)
	alternatives = filtered(pool, func(t *thing) bool { return t != chosen && byTrust(t, chosen) == 0 })
	if !every(alternatives, func(t *thing) bool { return p.isAlternative(t, chosen) }) {
		return nil, nil
	}
	return chosen, alternatives
}

// isAlternative is true of another size or colour under the same name. Another date or branch
// is a thing of its own, as on a tour, unless the page is the address of them both.
//
//	<h1>Coat</h1> {"name": "Coat", "url": "/coat-s"} {"name": "Coat", "url": "/coat-m"}
func (p *Page) isAlternative(t, chosen *thing) bool {
	one := t.first()
	hasPlaceOrDate := one.fact("startDate") != nil || p.has(one.item, "address", "location", "jobLocation")
	isOnOtherPage := t.match == elsewhere || one.url.leadsElsewhere(&chosen.first().url)
	isHeadedProduct := t.naming == isHeading && p.Is(one.item, "Product")
	switch {
	case !haveCommon(t.names(), chosen.names()):
		return false
	case t.match > unsure:
		return true
	}
	return !hasPlaceOrDate && (isHeadedProduct || !isOnOtherPage)
}
