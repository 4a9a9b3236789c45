package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
)

// itemsOfType returns the items, at any depth and in page order, that pass a test of their types alone.
// A page has many items and few types, so the test is made once for all the items that have the same.
func (p *Page) itemsOfType(passes func(*item.Item) bool) (found []*item.Item) {
	for _, group := range p.groups() {
		if passes(group[0]) {
			found = append(found, group...)
		}
	}
	slices.SortStableFunc(found, byOffset)
	return found
}

// groups returns every item, in a group with those that have the same types.
func (p *Page) groups() [][]*item.Item {
	if p.byTypes != nil {
		return p.byTypes
	}
	groups := [][]*item.Item{}
	places := map[string]int{}
	for it := range (&item.Document{Items: paths.TopLevel(p.doc)}).All() {
		key := strings.Join(it.Types, " ")
		place, isKnown := places[key]
		if !isKnown {
			place = len(groups)
			places[key] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], it)
	}
	p.byTypes = groups
	return groups
}

func byOffset(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) }
