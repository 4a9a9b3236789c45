package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// About returns what the page is about, if that is a thing of the sort. Otherwise the subject has [NoBasis].
func (p *Page) About(s *Sought) *Subject {
	if len(s.Types) == 0 {
		found := &Subject{Basis: ThePage, Why: "The row is about the page itself.", IsMain: true}
		found.Shared = p.companions(s.Companions, nil)
		found.Fallback = p.mainFallback(s.Fallback, true)
		return found
	}
	return p.about(s, p.thingsOf(s))
}

func (p *Page) thingsOf(s *Sought) []*thing {
	things := p.things(s)
	return filtered(things, func(t *thing) bool {
		return slices.ContainsFunc(t.members, func(d *description) bool { return p.qualifies(d.item, s) })
	})
}

// about tries the page's items, then its tags, then the fallback, and last the site's own thing.
func (p *Page) about(s *Sought, things []*thing) *Subject {
	found := p.main(things)
	if s.Sitewide {
		found = p.withSitewideRules(found, things)
	}
	if found.Basis != Items {
		p.trySigns(s, found)
	}
	if found.Basis == TheSite {
		return found
	}
	found.Fallback = p.mainFallback(s.Fallback, found.Basis != NoBasis)
	if found.Fallback != nil && found.Basis < Microformat {
		found.Basis = Microformat
		found.Why = "It is the page's main microformat. " + found.Fallback.Why
	}
	if found.Basis != NoBasis {
		found.IsMain = true
		found.Listed = 0
		found.Shared = append(found.Shared, p.companions(s.Companions, found.thing)...)
	}
	return found
}

// mainFallback returns the fallback that the page is about, or nil. Where the page is described otherwise too,
// being the only one is not enough, since it could be a teaser beside that.
func (p *Page) mainFallback(s *Sought, isDescribed bool) *Subject {
	if s == nil {
		return nil
	}
	found := p.main(p.thingsOf(s))
	if found.Basis == NoBasis {
		return nil
	}
	t := found.thing
	fitsPage := t.match > unsure || t.naming >= named || len(t.names()) == 0
	if isDescribed && !fitsPage {
		return nil
	}
	found.IsMain = true
	found.Shared = p.companions(s.Companions, t)
	return found
}

// Each returns a subject for every thing of the sort that is not a group, and for each variant of those that are.
// The page's main subject comes second, and stands among them as itself.
func (p *Page) Each(s *Sought) (all []*Subject, main *Subject) {
	if len(s.Types) == 0 {
		main = p.About(s)
		return []*Subject{main}, main
	}
	things := p.thingsOf(s)
	main = p.about(s, things)
	things = slices.DeleteFunc(things, func(t *thing) bool { return len(t.members) == 0 }) // the main thing took them
	if len(things) == 0 {
		return p.eachFallback(s, main), main
	}
	groups := map[*thing]*Subject{}
	for _, t := range things {
		if len(t.variants) == 0 {
			all = append(all, p.oneOfEach(t, main, groups))
		}
	}
	return all, main
}

const oneOfMany = "It is one of the page's things."

func (p *Page) oneOfEach(t *thing, main *Subject, groups map[*thing]*Subject) *Subject {
	if t == main.thing {
		alone := *main
		alone.Alternatives = nil // each has its own row
		return &alone
	}
	own := &Subject{Basis: Items, Why: oneOfMany, Own: t.items(), thing: t}
	isAlternative := len(main.Alternatives) > 0 && !main.IsGroup && haveCommon(t.names(), main.thing.names())
	own.SharesLinks = isAlternative
	if t.group == nil {
		return own
	}
	if groups[t.group] == nil {
		hasMainVariant := main.thing != nil && main.thing.group == t.group
		isPagesGroup := main.thing == t.group || hasMainVariant
		groups[t.group] = &Subject{Basis: Items, Own: t.group.items(), IsVariant: true, SharesLinks: isPagesGroup}
	}
	own.Group = groups[t.group]
	return own
}

// eachFallback serves a page that has no item of the types.
func (p *Page) eachFallback(s *Sought, main *Subject) (all []*Subject) {
	var taken *item.Item
	if main.Basis != NoBasis {
		all = append(all, main)
	}
	if main.Fallback != nil {
		taken = main.Fallback.Own[0]
	}
	if s.Fallback == nil {
		return all
	}
	for _, t := range p.thingsOf(s.Fallback) {
		if items := t.items(); !slices.Contains(items, taken) {
			all = append(all, &Subject{Basis: Microformat, Why: oneOfMany, Fallback: &Subject{Own: items}})
		}
	}
	return all
}
