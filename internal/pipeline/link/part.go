package link

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// An item is compared with only so many things, and so many items of each, which keeps time linear.
// Past that it is left on its own, which loses nothing that it says.
const (
	maxThings = 16
	maxItems  = 4
)

// part divides namesakes into things. An item that would fit several, such as one with
// a price's currency but no price, stays on its own: it is better to lack a value than to borrow one.
func part(p *page.Page, items []*item.Item) (things [][]*item.Item) {
	// The items that say most come first, so that the things are told apart before the vague items are placed.
	fullestFirst := slices.Clone(items)
	slices.SortStableFunc(fullestFirst, func(a, b *item.Item) int { return fullness(b) - fullness(a) })
	var vague [][]*item.Item
	for _, it := range fullestFirst {
		switch fitting := fittingThings(p, things, it); len(fitting) {
		case 0:
			things = append(things, []*item.Item{it})
		case 1:
			things[fitting[0]] = append(things[fitting[0]], it)
		default:
			vague = append(vague, []*item.Item{it})
		}
	}
	for _, thing := range things {
		slices.SortStableFunc(thing, byPlace)
	}
	return append(things, vague...)
}

func fullness(it *item.Item) int {
	const perName = 1 << 16
	if it.Values("name") != nil {
		return perName + len(it.Properties)
	}
	return len(it.Properties)
}

func fittingThings(p *page.Page, things [][]*item.Item, it *item.Item) (fitting []int) {
	contradicts := func(other *item.Item) bool {
		return !p.Work(comparisonCost(it)+comparisonCost(other)) || query.Contradict(it, other)
	}
	for i, thing := range things[:min(len(things), maxThings)] {
		if !slices.ContainsFunc(thing[:min(len(thing), maxItems)], contradicts) {
			fitting = append(fitting, i)
		}
	}
	return fitting
}

// comparisonCost bounds the search for each defining property, and the comparison of its text.
func comparisonCost(it *item.Item) (cost int) {
	const perProperty = 8
	for _, property := range it.Properties {
		cost += perProperty + len(property.Values[0].Text)/perProperty
	}
	return cost
}
