package tidy

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

func hasNothing(it *item.Item) bool { return len(it.Properties)+len(it.Reverse) == 0 }

func (t *Pass) isEmpty(v *item.Value) bool {
	if v.Kind != item.Nested {
		return v.Text == ""
	}
	// An item with only an identifier still says which thing is meant.
	return hasNothing(v.Item) && v.Item.ID == "" && t.finished[v.Item]
}

// withoutEmpty removes the empty values, and then the properties that have none.
func (t *Pass) withoutEmpty(properties []item.Property) []item.Property {
	anyEmptied := false
	for i := range properties {
		values := properties[i].Values
		kept := 0
		lostHead := false
		for j := range values {
			v := &values[j]
			if t.isEmpty(v) {
				lostHead = lostHead || v.List == item.ListHead
				continue
			}
			if lostHead && v.List == item.ListTail {
				v.List = item.ListHead
			}
			lostHead = false
			if kept != j {
				values[kept] = *v
			}
			kept++
		}
		properties[i].Values = values[:kept]
		anyEmptied = anyEmptied || kept == 0
	}
	if !anyEmptied {
		return properties
	}
	return slices.DeleteFunc(properties, func(p item.Property) bool { return len(p.Values) == 0 })
}
