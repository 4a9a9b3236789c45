package microdata

import (
	"cmp"
	"slices"
	"sort"

	"github.com/itemgraph/itemgraph/internal/html"
)

// The crawl from a referenced element stays outside other items, so all that it
// finds has the same nearest enclosing item. That makes an itemref an interval
// of Reader.owned, and dropping duplicates a matter of merging intervals.

// references is what a page with itemref adds to a Reader.
type references struct {
	present   bool
	ids       [][]target   // by element: its itemref
	regions   []region     // in tree order
	intervals [][]interval // by element: what an item with itemref reaches, sorted and disjoint
	component []int32      // by element: equal for the items of one loop
	runEnd    []int32      // by place in Reader.owned: the next place with another component
	loops     [][]index
}

// A target is an id in an itemref.
type target struct {
	id     string
	region int32
}

// A region is an element that an itemref names.
type region struct {
	node       html.NodeID
	owner      index
	properties interval
}

// followReferences works out what each itemref reaches, the loops, and the top-level items.
func (r *Reader) followReferences() bool {
	if r.refs.present {
		ids := make([][]*token, len(r.elements))
		for i := range r.elements {
			if e := &r.elements[i]; e.isItem {
				ids[i] = r.tokens.of(r.split(e.attrs, AttrItemref))
				const idCost = 64 // a target, an interval and an edge
				r.page.Work(idCost * len(ids[i]))
			}
		}
		if r.page.Err() != nil {
			return false
		}
		r.findRegions(ids)
		r.mergeIntervals()
		r.findLoops()
	}
	if r.Strict {
		for i := range r.elements {
			e := &r.elements[i]
			e.topLevel = e.isItem && !e.attrs.Has(AttrItemprop)
		}
	}
	return r.page.Err() == nil
}

// missing is the region of an id that no element has.
const missing = -1

// findRegions finds the first element with each id.
func (r *Reader) findRegions(ids [][]*token) {
	pass := r.tokens.newPass()
	for _, list := range ids {
		for _, id := range list {
			id.stamp = pass
			id.place = missing
		}
	}
	owner := index(0)
	next := index(1)
	for node, n := range r.tree.Elements(html.Root) {
		owner = r.enclosing(owner, node)
		value := r.tree.Value(r.tree.Attrs(node), html.AttrID)
		if !r.page.Work(len(value)) {
			return
		}
		if id := r.tokens.byText[string(value)]; id != nil && id.stamp == pass && id.place == missing {
			id.place = int32(len(r.refs.regions))
			own := r.elements[owner].own
			properties := interval{r.firstFrom(own, node), r.firstFrom(own, n.End)}
			r.refs.regions = append(r.refs.regions, region{node, owner, properties})
		}
		if int(next) < len(r.elements) && r.elements[next].node == node {
			if r.elements[next].isItem {
				owner = next
			}
			next++
		}
	}
	r.refs.ids = make([][]target, len(ids))
	for i, list := range ids {
		for _, id := range list {
			r.refs.ids[i] = append(r.refs.ids[i], target{id.text, id.place})
		}
	}
}

// firstFrom returns the first place within own whose element is not before a node.
func (r *Reader) firstFrom(own interval, node html.NodeID) int32 {
	properties := r.owned[own.from:own.to]
	first := sort.Search(len(properties), func(i int) bool { return r.elements[properties[i]].node >= node })
	return own.from + int32(first)
}

func (r *Reader) mergeIntervals() {
	r.refs.intervals = make([][]interval, len(r.elements))
	for i, list := range r.refs.ids {
		if len(list) == 0 {
			continue
		}
		all := append(make([]interval, 0, len(list)+1), r.elements[i].own)
		for _, id := range list {
			if id.region != missing {
				all = append(all, r.refs.regions[id.region].properties)
			}
		}
		slices.SortFunc(all, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
		merged := all[:1]
		for _, next := range all[1:] {
			if last := &merged[len(merged)-1]; next.from <= last.to {
				last.to = max(last.to, next.to)
			} else {
				merged = append(merged, next)
			}
		}
		r.refs.intervals[i] = merged
	}
}

// intervalsOf returns the places in Reader.owned that an item reaches, on a page with itemref.
func (r *Reader) intervalsOf(i index) []interval {
	if intervals := r.refs.intervals[i]; intervals != nil {
		return intervals
	}
	return []interval{r.elements[i].own}
}

// appendProperties appends the properties of an item, in tree order.
func (r *Reader) appendProperties(dst []index, i index) []index {
	if !r.refs.present {
		own := r.elements[i].own
		return append(dst, r.owned[own.from:own.to]...)
	}
	first := len(dst)
	for _, reached := range r.intervalsOf(i) {
		for at := reached.from; at < reached.to; at++ {
			if property := r.owned[at]; !r.KeepLoops && r.refs.component[property] == r.refs.component[i] {
				at = r.refs.runEnd[at] - 1 // a loop of n items can have n² properties to prune
			} else if property != i {
				dst = append(dst, property)
			}
		}
	}
	slices.Sort(dst[first:])
	return dst
}
