package link

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// An item is compared with only so many things, and so many items of each, which keeps time linear.
// Past that it is left on its own, which loses nothing that it says.
const (
	maxThings = 16
	maxItems  = 4
)

// part divides namesakes, which are in page order, into things. An item that would fit several, such as an offer
// with no price among offers with different ones, stays on its own: it is better to lack a value than to borrow one.
func (l *linker) part(items []*item.Item) (things [][]*item.Item) {
	var drafts [][]*item.Item
	for _, it := range items {
		if fitting := l.fittingThings(drafts, it); len(fitting) > 0 {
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
			if len(draft) > 1 && len(l.fittingThings(drafts, it)) > 1 {
				things = append(things, []*item.Item{it})
			} else {
				sure = append(sure, it)
			}
		}
		things = append(things, sure)
	}
	return things
}

func (l *linker) fittingThings(things [][]*item.Item, it *item.Item) (fitting []int) {
	const comparisonCost = 64
	contradicts := func(other *item.Item) bool {
		if !l.page.Work(comparisonCost) {
			return true
		}
		return l.comparer.Contradict(it, other) || l.areOtherOwners(l.owners[it], l.owners[other])
	}
	for i, thing := range things[:min(len(things), maxThings)] {
		if !slices.ContainsFunc(thing[:min(len(thing), maxItems)], contradicts) {
			fitting = append(fitting, i)
		}
	}
	return fitting
}
