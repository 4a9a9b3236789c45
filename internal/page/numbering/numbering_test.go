package numbering

import (
	"slices"
	"testing"

	"github.com/itemgraph/itemgraph/item"
)

func TestAnItemKeepsItsNumber(t *testing.T) {
	a, b := new(item.Item), new(item.Item)
	var items Items
	got := []int{items.Number(a), items.Number(b), items.Number(a)}
	if !slices.Equal(got, []int{0, 1, 0}) || !slices.Equal(items.List, []*item.Item{a, b}) {
		t.Errorf("got %v and %v", got, items.List)
	}
}
