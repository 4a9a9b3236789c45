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

// part divides namesakes, which are in page order, into things. An item that would fit several, such as an offer
// with no price among offers with different ones, stays on its own: it is better to lack a value than to borrow one.
func part(p *page.Page, items []*item.Item) (things [][]*item.Item) {
	var drafts [][]*item.Item
	for _, it := range items {
		if fitting := fittingThings(p, drafts, it); len(fitting) > 0 {
			drafts[fitting[0]] = append(drafts[fitting[0]], it)
		} else {
			drafts = append(drafts, []*item.Item{it})
		}
	}
	if len(drafts) == 1 {
		return drafts
	}
	for _, draft := range drafts {
		var sure []*item.Item
		for _, it := range draft {
			if len(draft) > 1 && len(fittingThings(p, drafts, it)) > 1 {
				things = append(things, []*item.Item{it})
			} else {
				sure = append(sure, it)
			}
		}
		things = append(things, sure)
	}
	return things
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
