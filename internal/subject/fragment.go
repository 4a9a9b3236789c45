package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// Plug-ins each write their own part of a thing. Such a part shares no key with the rest, so only the main thing,
// and only where no other could be meant, gets it.

func countBySyntax(things []*thing) map[item.Syntax]int {
	counts := map[item.Syntax]int{}
	for _, t := range things {
		counts[t.first().item.Syntax]++
	}
	return counts
}

// joinFragments moves into the main thing those that only add to it, which are left with no members.
//
//	{"@type": "Product", "name": "Lamp"}  {"@type": "Product", "aggregateRating": {...}}
func (p *Page) joinFragments(main *thing, things []*thing) {
	others := filtered(things, func(t *thing) bool { return t != main && t.isProminent() && len(t.variants) == 0 })
	hasNoName := func(t *thing) bool { return len(t.names()) == 0 }
	nameless := countBySyntax(filtered(others, hasNoName))
	withName := countBySyntax(filtered(others, func(t *thing) bool { return !hasNoName(t) }))
	for _, t := range others {
		d := t.first()
		fits := false
		switch {
		case hasNoName(t):
			fits = nameless[d.item.Syntax] == 1
		case withName[d.item.Syntax] > 1:
		case hasNoName(main):
			fits = t.naming != unrelated
		default:
			// A name that only adds words could be an accessory's, so the page must bear it out too.
			isBorneOut := t.naming >= named || t.match > unsure
			isOtherSyntax := d.item.Syntax != main.first().item.Syntax
			fits = isBorneOut && isOtherSyntax && d.nameExtends(&description{names: main.names()})
		}
		differs := func(member *description) bool { return member.differsInFact(d) || p.comparer.areVariants(member, d) }
		if fits && !slices.ContainsFunc(main.members, differs) {
			main.absorb(t)
			t.members = nil
		}
	}
	slices.SortStableFunc(main.members, bySyntax)
}

// companions returns, for each type, what the page sets beside its main thing although it belongs inside.
// The main thing is nil if only the page's tags describe it.
//
//	{"@type": "Product", "name": "Lamp"}  {"@type": "Offer", "price": 89}
func (p *Page) companions(types []query.Type, main *thing) (found []*item.Item) {
	for _, t := range types {
		var beside, here []*item.Item
		for _, it := range p.itemsOfType(t) {
			if !p.standsFree(it) || p.isAnothers(it.Whole(), main) {
				continue
			}
			switch match := p.matchOf(it.Whole()); {
			case match > unsure:
				here = appendNew(here, it.Whole())
			case match == unsure:
				beside = appendNew(beside, it.Whole())
			}
		}
		if len(here) > 0 {
			beside = here
		}
		if whole := p.joined(beside); whole != nil {
			found = append(found, whole)
		}
	}
	return found
}

// appendNew stops at one more than can be joined.
func appendNew(items []*item.Item, it *item.Item) []*item.Item {
	if len(items) > maxCompared || slices.Contains(items, it) {
		return items
	}
	return append(items, it)
}

// isAnothers is true of a rating or an offer that says what it is for, where that is not the main thing.
// Shops put their own rating on every page so.
func (p *Page) isAnothers(it *item.Item, main *thing) bool {
	for _, property := range [...]string{"itemReviewed", "itemOffered"} {
		owner := p.Walker.Get(it, property)
		names := []string{comparableText(owner.Text, nameFact)}
		if owner.Item != nil {
			names = p.comparer.describe(owner.Item.Whole()).names
		}
		switch {
		case len(names) == 0 || names[0] == "":
		case main != nil && haveCommon(names, main.names()):
		case p.Is(owner.Item, "Organization"):
			return true
		case p.naming(names) < namedClosely && p.naming(names) != untitled:
			return true
		}
	}
	return false
}

// joined returns one item with all that some say, or nil if they contradict each other: then each could be anything's.
func (p *Page) joined(items []*item.Item) *item.Item {
	if len(items) == 1 {
		return items[0]
	}
	if len(items) == 0 || len(items) > maxCompared {
		return nil
	}
	whole := *items[0]
	whole.Properties = nil
	given := map[string]bool{}
	for i, it := range items {
		if slices.ContainsFunc(items[:i], func(earlier *item.Item) bool { return p.comparer.Contradict(earlier, it) }) {
			return nil
		}
		for _, property := range it.Properties {
			if !given[property.Name] {
				given[property.Name] = true
				whole.Properties = append(whole.Properties, property)
			}
		}
	}
	return &whole
}
