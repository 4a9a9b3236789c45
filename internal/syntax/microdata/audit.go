package microdata

import (
	"cmp"
	"iter"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// What a checker needs to know about the page that was just read. None of it runs during extraction.

// An Element is an item, a property or both.
type Element struct {
	Node   html.NodeID
	Owner  html.NodeID // the nearest enclosing item, or [html.Root]
	Name   string      // the first of its names, or "" if it is no property
	IsItem bool
	Orphan bool // it is a property, and no item has it
}

// Elements yields the items and properties in tree order.
func (r *Reader) Elements() iter.Seq[Element] {
	// Outside all items, only an itemref can reach a property.
	reachers := make([]int32, len(r.owned)+1)
	for _, intervals := range r.refs.intervals {
		for _, reached := range intervals {
			reachers[reached.from]++
			reachers[reached.to]--
		}
	}
	return func(yield func(Element) bool) {
		var at, reaching int32
		for i := 1; i < len(r.elements); i++ {
			e := &r.elements[i]
			out := Element{Node: e.node, Owner: r.elements[e.owner].node, IsItem: e.isItem}
			if e.isProperty() {
				out.Name = r.namesOf(e, e.names == 0)[0].text
			}
			if e.isProperty() && e.owner == 0 {
				reaching += reachers[at] // the document's properties come first in r.owned
				out.Orphan = reaching == 0 || reaching == 1 && r.reaches(index(i), at)
				at++
			}
			if !yield(out) {
				return
			}
		}
	}
}

// reaches reports whether an element's own itemref covers a place in Reader.owned.
func (r *Reader) reaches(i index, at int32) bool {
	covers := func(reached interval) bool { return reached.from <= at && at < reached.to }
	return slices.ContainsFunc(r.refs.intervals[i], covers)
}

// A RefFault is an id in an itemref that adds nothing.
type RefFault struct {
	Node html.NodeID
	ID   string
	Kind RefFaultKind
}

// A RefFaultKind says why an id adds nothing.
type RefFaultKind uint8

// The kinds of fault.
const (
	RefMissing  RefFaultKind = iota // no element has it
	RefRepeated                     // it is listed twice
	RefSelf                         // it is the item's own
	RefCovered                      // the item reaches that element anyway
	RefAround                       // the element holds the item, which so reaches itself
)

// RefFaults yields the faults of every itemref, in tree order.
func (r *Reader) RefFaults() iter.Seq[RefFault] {
	return func(yield func(RefFault) bool) {
		for i, ids := range r.refs.ids {
			if len(ids) == 0 {
				continue
			}
			for _, fault := range r.refFaults(index(i), ids) {
				if !yield(fault) {
					return
				}
			}
		}
	}
}

func (r *Reader) refFaults(i index, ids []target) (faults []RefFault) {
	e := &r.elements[i]
	nodes := r.tree.Nodes
	add := func(id string, kind RefFaultKind) { faults = append(faults, RefFault{e.node, id, kind}) }
	listed := map[string]int{}
	for id := range page.Tokens(string(r.tree.Value(e.attrs, AttrItemref))) {
		listed[id]++
		if listed[id] == 2 {
			add(id, RefRepeated)
		}
	}
	var found []target
	for _, t := range ids {
		if t.region == missing {
			add(t.id, RefMissing)
		} else {
			found = append(found, t)
		}
	}
	// Regions are numbered in tree order, so an outer one comes just before those within it.
	regions := r.refs.regions
	slices.SortFunc(found, func(a, b target) int {
		return cmp.Or(cmp.Compare(regions[a.region].owner, regions[b.region].owner), cmp.Compare(a.region, b.region))
	})
	var outer region
	for _, t := range found {
		next := regions[t.region]
		insideOuter := outer.node != html.Root && next.owner == outer.owner && next.node < nodes[outer.node].End
		switch {
		case next.node == e.node:
			add(t.id, RefSelf)
		case next.owner == i || insideOuter:
			add(t.id, RefCovered)
		default:
			outer = next
			if next.owner == e.owner && next.node < e.node && e.node < nodes[next.node].End {
				add(t.id, RefAround)
			}
		}
	}
	return faults
}
