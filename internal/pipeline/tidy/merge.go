package tidy

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// mergeNamesakes joins the properties that renaming gave one name. Pages often
// give a value under both its old and its new name, so repeats between them go.
func mergeNamesakes(properties []item.Property) []item.Property {
	type statement struct {
		place int
		text  string
		item  *item.Item
	}
	places := map[string]int{} // in merged
	seen := map[statement]bool{}
	indexed := map[int]int{} // how many of the values at a place are in seen
	merged := properties[:0]
	for _, p := range properties {
		place, isRepeat := places[p.Name]
		if !isRepeat {
			places[p.Name] = len(merged)
			merged = append(merged, p)
			continue
		}
		first := &merged[place]
		for _, v := range first.Values[indexed[place]:] {
			seen[statement{place, v.Text, v.Item}] = true
		}
		indexed[place] = len(first.Values)
		for _, v := range p.Values {
			if !seen[statement{place, v.Text, v.Item}] {
				first.Values = append(first.Values, v)
			}
		}
	}
	for place := range indexed {
		slices.SortStableFunc(merged[place].Values, func(a, b item.Value) int {
			return cmp.Compare(a.Span.Offset, b.Span.Offset)
		})
	}
	return merged
}
