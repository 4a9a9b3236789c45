package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A typeGroup is the items that have the same types. A page has many items and few types,
// so a question about types is asked once of each group.
type typeGroup struct {
	items []*item.Item
	terms []*schemaorg.Term // those of its types that are schema.org's
}

// itemsOfType returns the items, at any depth and in page order, that have any of some types or their subtypes.
func (p *Page) itemsOfType(types ...query.Type) []*item.Item {
	terms := make([]*schemaorg.Term, 0, maxCompared)
	for _, t := range types {
		terms = append(terms, termOf(t))
	}
	return p.itemsIn(func(g *typeGroup) bool {
		for i, t := range types {
			if g.has(t, terms[i]) {
				return true
			}
		}
		return false
	})
}

// itemsIn returns the items of the groups that pass a test, in page order.
func (p *Page) itemsIn(passes func(*typeGroup) bool) (found []*item.Item) {
	groups := p.groups()
	for i := range groups {
		if passes(&groups[i]) {
			found = append(found, groups[i].items...)
		}
	}
	slices.SortStableFunc(found, byOffset)
	return found
}

// termOf returns nil for a type that is not schema.org's.
func termOf(t query.Type) *schemaorg.Term {
	if name, ok := strings.CutPrefix(t.URL(), schemaorg.Namespace); ok {
		return schemaorg.Find(name, schemaorg.Type)
	}
	return nil
}

// has is [query.Type.Matches] for a type with this term.
func (g *typeGroup) has(t query.Type, term *schemaorg.Term) bool {
	if term == nil {
		return t.Matches(g.items[0])
	}
	return slices.ContainsFunc(g.terms, func(own *schemaorg.Term) bool { return paths.Descends(own, term) })
}

// groups returns every item, at any depth.
func (p *Page) groups() []typeGroup {
	const usualGroups = 16
	if p.byTypes != nil {
		return p.byTypes
	}
	groups := make([]typeGroup, 0, usualGroups)
	places := make(map[string]int, usualGroups)
	for it := range (&item.Document{Items: paths.TopLevel(p.doc)}).All() {
		key := strings.Join(it.Types, " ")
		place, isKnown := places[key]
		if !isKnown {
			place = len(groups)
			places[key] = place
			groups = append(groups, typeGroup{terms: termsOf(it)})
		}
		groups[place].items = append(groups[place].items, it)
	}
	p.byTypes = groups
	return groups
}

func termsOf(it *item.Item) (terms []*schemaorg.Term) {
	for _, written := range it.Types {
		if term := schemaorg.Parse(written, schemaorg.Type); term != nil {
			terms = append(terms, term)
		}
	}
	return terms
}

func byOffset(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) }
