package format

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// The formats that write an item inside each of its owners share these guards.

// measureAbove is the output size at which it pays to see if the rest can fit.
// Shared items can make the output exponential in the page.
const measureAbove = 8 << 20

// contains reports whether an item is being written, so that writing it here would never end.
func (e *encoder) contains(it *item.Item) bool { return slices.Contains(e.path, it) }

// enter starts a nested item and reports whether it may be written. If so, call leave after it.
func (e *encoder) enter(it *item.Item) bool {
	if len(e.path) >= e.maxDepth {
		e.refuse(limit.ItemDepth)
	}
	if len(e.out) > measureAbove && !e.measured {
		e.measured = true
		e.measure()
	}
	if !e.ok() {
		return false
	}
	e.path = append(e.path, it)
	return true
}

func (e *encoder) leave() { e.path = e.path[:len(e.path)-1] }

// measure refuses the page if a floor on the size of its nested form is past the limit.
func (e *encoder) measure() {
	sizes := map[*item.Item]int{}
	total := 0
	for _, it := range e.doc.Items {
		total += e.nestedSize(it, 0, sizes)
		if total > e.maxSize {
			e.refuse(limit.ResultSize)
			return
		}
	}
}

func (e *encoder) nestedSize(it *item.Item, depth int, sizes map[*item.Item]int) int {
	size, known := sizes[it]
	if known || depth > e.maxDepth {
		return size
	}
	sizes[it] = 0 // for when it is met inside itself
	for property := range allProperties(it) {
		for _, v := range property.Values {
			size += len(`"",`)
			if v.Kind == item.Nested {
				size = min(size+len(`"properties":{}`)+e.nestedSize(v.Item, depth+1, sizes), e.maxSize+1)
			}
		}
	}
	sizes[it] = size
	return size
}
