package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A thing is the items that describe the same thing, with what speaks for it being the page's main one.
type thing struct {
	members []*description // the most trusted first
	rank    int            // of the first sought type that it has
	role    role
	place   place
	inAside bool

	// These are set by weigh.
	match  match
	naming naming

	group    *thing
	variants []*thing
}

// A role keeps a group apart from its variants, though they may have its name and URL.
type role uint8

const (
	plainRole role = iota
	groupRole
	variantRole
)

func (t *thing) first() *description { return t.members[0] }

func (t *thing) items() []*item.Item {
	items := make([]*item.Item, len(t.members))
	for i, d := range t.members {
		items[i] = d.item
	}
	return items
}

func (t *thing) names() (names []string) {
	for _, d := range t.members {
		names = append(names, d.names...)
	}
	return names
}

// things returns those of a sort, in page order.
func (p *Page) things(s *Sought) []*thing {
	candidates := p.candidates(s)
	if len(candidates) == 0 {
		return nil
	}
	pairs := p.pairUp(candidates, s.Variants, s.Group)
	slices.SortStableFunc(candidates, byTrust)
	thingOf := make(map[*item.Item]*thing, len(candidates))
	byKey := map[string][]*thing{}
	var things []*thing
	for _, candidate := range candidates {
		keys := p.keysOf(candidate.first())
		t := p.thingFor(candidate, keys, byKey)
		if t == nil {
			t = candidate
			things = append(things, t)
		} else {
			t.absorb(candidate)
		}
		thingOf[candidate.first().item] = t
		for _, key := range keys {
			if len(byKey[key]) < maxCompared && !slices.Contains(byKey[key], t) {
				byKey[key] = append(byKey[key], t)
			}
		}
	}
	for _, pair := range pairs {
		thingOf[pair.group].adopt(thingOf[pair.variant])
	}
	slices.SortStableFunc(things, func(a, b *thing) int { return byOffset(a.first().item, b.first().item) })
	return things
}

// candidates returns a thing for each item of the types.
func (p *Page) candidates(s *Sought) (found []*thing) {
	const candidateCost = 1024
	var byItem map[*item.Item]*thing
	for _, it := range p.itemsOfType(s.Types...) {
		hasType := func(t query.Type) bool { return isOfType(it, t) }
		rank := slices.IndexFunc(s.Types, hasType)
		if rank < 0 || slices.ContainsFunc(s.except, hasType) {
			continue
		}
		if byItem == nil {
			byItem = map[*item.Item]*thing{}
		}
		t := byItem[it.Whole()]
		if t == nil {
			if !p.Walker.Charge(candidateCost) {
				return nil
			}
			t = &thing{members: []*description{p.comparer.describe(it.Whole())}, rank: rank, inAside: true}
			byItem[it.Whole()] = t
			found = append(found, t)
		}
		t.place = max(t.place, p.placeOf(it))
		t.inAside = t.inAside && it.Aside
	}
	return found
}

// isOfType passes over a type that schema.org has since put elsewhere, as UserComments was once an Event.
func isOfType(it *item.Item, t query.Type) bool {
	if !t.Matches(it) {
		return false
	}
	term := schemaorg.Parse(it.Types[0], schemaorg.Type)
	isRetired := len(it.Types) == 1 && term != nil && term.Current() != term
	return !isRetired || t.Matches(&item.Item{Types: []string{term.Current().URL}})
}

type pair struct{ group, variant *item.Item }

// pairUp returns each group with each of its variants, and gives both their roles.
func (p *Page) pairUp(candidates []*thing, variants, group *query.Field) (pairs []pair) {
	if variants == nil && group == nil {
		return nil
	}
	byItem := make(map[*item.Item]*thing, len(candidates))
	for _, t := range candidates {
		byItem[t.first().item] = t
	}
	add := func(group, variant *item.Item) {
		if byItem[group] != nil && byItem[variant] != nil && group != variant {
			byItem[group].role = groupRole
			byItem[variant].role = variantRole
			pairs = append(pairs, pair{group, variant})
		}
	}
	for _, t := range candidates {
		own := t.first().item
		for _, variant := range p.itemsAt(variants, own) {
			add(own, variant)
		}
		for _, whole := range p.itemsAt(group, own) {
			add(whole, own)
		}
	}
	return pairs
}

func (t *thing) adopt(variant *thing) {
	if variant != t && variant.group == nil && t.group == nil && len(variant.variants) == 0 {
		variant.group = t
		t.variants = append(t.variants, variant)
	}
}

// byTrust puts first the things of the preferred type, and among those the ones in the most trusted syntax.
func byTrust(a, b *thing) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), bySyntax(a.first(), b.first()))
}

// bySyntax puts first what was written for programs, since visible text has more in it than its value.
// It does not go by place, so the order of a page's blocks changes nothing.
func bySyntax(a, b *description) int {
	order := [...]item.Syntax{item.JSONLD, item.Microdata, item.RDFa, item.Meta, item.Microformats}
	return cmp.Compare(slices.Index(order[:], a.item.Syntax), slices.Index(order[:], b.item.Syntax))
}

// keysOf returns what could join an item to another, the most telling first.
func (p *Page) keysOf(d *description) (keys []string) {
	for _, f := range d.facts {
		if f.kind == codeFact {
			keys = append(keys, "code "+f.texts[0])
		}
	}
	if d.url.isKnown && len(d.names) > 0 {
		keys = append(keys, "url "+d.url.path+"?"+strings.Join(d.url.parameters, "&"))
	}
	for _, name := range d.names {
		keys = append(keys, "name "+name)
	}
	if street := p.comparer.street(d); street != "" {
		keys = append(keys, "street "+street)
	}
	return keys
}

// thingFor returns the first thing that shares a key with a candidate and does not contradict it, or nil.
func (p *Page) thingFor(candidate *thing, keys []string, byKey map[string][]*thing) *thing {
	for _, key := range keys {
		for _, t := range byKey[key] {
			areGroupAndVariant := t.role|candidate.role == groupRole|variantRole
			if !areGroupAndVariant && !p.isOtherThing(t, candidate.first()) {
				return t
			}
		}
	}
	return nil
}

// isOtherThing does not compare types: one page may call its text both a NewsArticle and a BlogPosting.
func (p *Page) isOtherThing(t *thing, d *description) bool {
	return slices.ContainsFunc(t.members, func(member *description) bool {
		return p.comparer.differ(member, d) || p.comparer.areVariants(member, d)
	})
}

func (t *thing) absorb(other *thing) {
	t.members = append(t.members, other.members...)
	// Each of many reviews may name the product again, and must not crowd out the item that describes it.
	for len(t.members) > maxCompared {
		t.members = withoutBriefest(t.members)
	}
	t.role = max(t.role, other.role)
	t.place = max(t.place, other.place)
	t.inAside = t.inAside && other.inAside
}

// withoutBriefest drops the last of the members that have the fewest properties.
func withoutBriefest(members []*description) []*description {
	briefest := 0
	for i, d := range members {
		if len(d.item.Properties) <= len(members[briefest].item.Properties) {
			briefest = i
		}
	}
	return slices.Delete(members, briefest, briefest+1)
}

// weigh compares a thing, and its variants, with the page's URLs and titles.
func (p *Page) weigh(t *thing) {
	t.match = p.matchOf(t.items()...)
	t.naming = p.naming(t.names())
	for _, variant := range t.variants {
		p.weigh(variant)
		// One variant that is the page makes its group so, while those on other pages say nothing against it.
		if variant.match > unsure {
			t.match = max(t.match, variant.match)
		}
		if variant.naming > untitled {
			t.naming = max(t.naming, variant.naming)
		}
		t.place = max(t.place, variant.place)
	}
}

// matchOf returns the closest match among the URLs at which some items say that they can be seen.
func (p *Page) matchOf(items ...*item.Item) match {
	best := unsure
	hasAny := false
	compare := func(v item.Value, counts bool) {
		if v.Kind == item.Nested {
			v.Text = cmp.Or(p.Walker.Get(v.Item, "url").Text, v.Item.ID)
		}
		l := locationOf(v.Text)
		if !l.isKnown || !isAddress(&v) || !p.Walker.Charge(len(v.Text)) {
			return
		}
		if found := p.match(&l); (counts || found > unsure) && (!hasAny || found > best) {
			best = found
			hasAny = true
		}
	}
	for _, it := range items {
		for _, v := range leading(p.Walker.Property(it, "url")) {
			compare(v, true)
		}
		compare(p.Walker.Get(it, "mainEntityOfPage"), true)
		for _, offer := range leading(p.Walker.Property(it, "offers")) {
			// An offer on another site is where to buy the thing, which says nothing of where it is described.
			url := p.Walker.Get(offer.Item.Whole(), "url")
			l := locationOf(url.Text)
			compare(url, l.hasSameHost(p.location()))
		}
	}
	return best
}
