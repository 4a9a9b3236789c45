package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// subjectOf narrows the main thing down to the variant and the offer that the page's address names, if any.
//
//	On /coat?size=m: {"name": "Coat", "hasVariant": [{"url": "/coat?size=s"}, {"url": "/coat?size=m"}]}
func (p *Page) subjectOf(main *thing, alternatives []*thing, why string) *Subject {
	s := &Subject{Basis: Items, Why: why, Own: main.items(), thing: main}
	for _, t := range alternatives {
		s.Alternatives = append(s.Alternatives, t.items()...)
	}
	meant := meantVariants(main)
	switch {
	case len(meant) == 1:
		s.Why += " The page is that of one of its variants."
		s.Shared = s.Own
		s.Own = meant[0].items()
		s.Alternatives = nil
		s.IsVariant = true
		s.thing = meant[0]
	case len(main.variants) > 0:
		s.IsGroup = true
		s.Alternatives = nil
		for _, variant := range meant {
			s.Alternatives = append(s.Alternatives, variant.items()...)
		}
		s.passOverOthers(main.variants, meant)
	}
	for _, it := range slices.Concat(s.Own, s.Shared) {
		p.chooseOffers(s, it)
	}
	return s
}

// meantVariants returns the variants that the page singles out, or else all of them. A group's only variant
// must be singled out too, since the group may know of others.
func meantVariants(group *thing) []*thing {
	if closest := closestToPage(group.variants); len(closest) > 0 {
		return closest
	}
	isHeadingAlone := func(t *thing) bool { return t.naming >= isTitle && !haveCommon(t.names(), group.names()) }
	if inHeading := filtered(group.variants, isHeadingAlone); len(inHeading) > 0 {
		return inHeading
	}
	if prominent := filtered(group.variants, (*thing).isProminent); len(prominent) > 0 {
		return prominent
	}
	if len(group.variants) == 1 {
		return nil
	}
	return group.variants
}

func (s *Subject) passOverOthers(variants, meant []*thing) {
	if len(meant) == 0 || len(meant) == len(variants) {
		return
	}
	s.PassedOver = map[*item.Item]bool{}
	s.Named = map[*item.Item]bool{}
	for _, variant := range variants {
		for _, d := range variant.members {
			s.PassedOver[d.item] = true
		}
	}
	for _, it := range s.Alternatives {
		delete(s.PassedOver, it)
		s.Named[it] = true
	}
}

// chooseOffers passes over the offers that are for other pages than some of their fellows.
//
//	On /spool?variant=2: {"offers": [{"url": "/spool?variant=1"}, {"url": "/spool?variant=2"}]}
func (p *Page) chooseOffers(s *Subject, it *item.Item) {
	offers := p.offersOf(it)
	if len(offers) < 2 {
		return
	}
	matches := make([]match, len(offers))
	for i, offer := range offers {
		matches[i] = p.matchOfOffer(offer)
	}
	closest := slices.Max(matches)
	// An offer with no URL is that of the plain page too, and so is as close as one that gives this.
	if closest == byAddress || closest == byCanonical {
		for i, offer := range offers {
			if matches[i] == unsure && !p.has(offer, "url") {
				matches[i] = closest
			}
		}
	}
	if slices.Min(matches) == closest {
		return
	}
	if s.PassedOver == nil {
		s.PassedOver = map[*item.Item]bool{}
		s.Named = map[*item.Item]bool{}
	}
	for i, offer := range offers {
		s.PassedOver[offer] = matches[i] < closest
		s.Named[offer] = matches[i] == closest && closest > unsure
	}
}

// matchOfOffer takes an identifier such as "?size=m#offer" for the URL that an offer lacks.
func (p *Page) matchOfOffer(offer *item.Item) match {
	if id := locationOf(offer.ID); len(id.parameters) > 0 && !p.has(offer, "url") {
		return p.match(&id)
	}
	return p.matchOf(offer)
}

// offersOf returns an item's offers, with those inside an AggregateOffer in its place.
func (p *Page) offersOf(it *item.Item) (offers []*item.Item) {
	const offerCost = 64
	for _, v := range p.Walker.Property(it, "offers") {
		inner := p.Walker.Property(v.Item.Whole(), "offers")
		if inner == nil {
			inner = []item.Value{v}
		}
		if !p.Walker.Charge(len(inner) * offerCost) {
			return nil
		}
		for _, offer := range inner {
			if offer.Item != nil {
				offers = append(offers, offer.Item.Whole())
			}
		}
	}
	return offers
}
