// Package microdata reads items from the attributes of a tree.
//
// An element here is one that is an item, a property or both. Its owner is the nearest item around it, and an
// item's members are the elements that are its properties: those that it owns, and those that its itemref reaches.
// A region is the part of the tree that one id in an itemref names.
//
// https://html.spec.whatwg.org/multipage/microdata.html
package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page.Reading
	page *page.Page
	tree *html.Tree

	elements   []element // in tree order
	owned      []index   // the properties among them, by owner and then in tree order
	refs       references
	reached    []index // the items of the result
	members    []index // the properties of those, item after item
	items      []*item.Item
	values     []item.Value // all of the result's
	copies     []copied
	hasReverse bool
	tokens     tokens
}

// An index is a place in Reader.elements, where 0 stands for the document.
type index = int32

// An interval is a half-open range of a slice.
type interval struct{ from, to int32 }

// An element is small and free of pointers, since clones can make millions of them from a small page.
type element struct {
	names, reverse tokenList
	value          int32 // its first place in Reader.values, plus 1, if it has one
	item           int32 // its place in Reader.items, plus 1, if it has one
	node           html.NodeID
	attrs          html.Attrs
	owner          index
	own            interval // in Reader.owned: the properties that it owns
	members        interval // in Reader.members
	isItem         bool
	topLevel       bool
	reached        bool // it is an item of the result
}

func (e *element) isProperty() bool { return e.names|e.reverse != 0 }

// Read adds the page's items and loops to its document. The page's Err says if it fell short.
func (r *Reader) Read(p *page.Page) {
	r.page = p
	r.tree = &p.Tree
	r.Reading = p.Reading
	r.tokens.start(&p.Meter)
	if r.collect() && r.followReferences() && r.reach() {
		r.layOut()
		r.readValues()
		r.reportLoops()
	}
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	clear(r.items)
	r.items = r.items[:0]
	r.copies = r.copies[:0]
	r.values = nil
	r.refs = references{}
	r.page = nil
	r.tree = nil
}

// collect lists the elements, and groups the properties by their owners.
func (r *Reader) collect() bool {
	r.elements = append(slices.Grow(r.elements[:0], len(r.tree.Marked)+1), element{})
	r.hasReverse = false
	owner := index(0)
	properties := 0
	for _, node := range r.tree.Marked {
		e := r.addElement(node)
		if e == nil {
			continue
		}
		owner = r.enclosing(owner, node)
		e.owner = owner
		if e.isProperty() {
			r.elements[owner].own.to++
			properties++
			r.hasReverse = r.hasReverse || e.reverse != 0
		}
		if e.isItem {
			e.topLevel = !e.isProperty() || owner == 0
			owner = index(len(r.elements) - 1)
			r.refs.present = r.refs.present || e.attrs.Has(AttrItemref)
		}
	}
	r.groupByOwner(properties)
	return r.page.Err() == nil
}

// addElement appends a node to the elements and returns it, if it is an item or a property.
func (r *Reader) addElement(node html.NodeID) *element {
	if r.Strict && r.tree.Nodes[node].Kind != html.Element {
		return nil
	}
	attrs := r.tree.Attrs(node)
	names := r.split(attrs, AttrItemprop)
	reverse := tokenList(0)
	if !r.Strict {
		reverse = r.split(attrs, AttrItempropReverse)
	}
	isItem := attrs.Has(AttrItemscope)
	if !isItem && names|reverse == 0 {
		return nil
	}
	// It is filled in place, since copying a struct that was just built would stall the processor.
	r.elements = append(r.elements, element{})
	e := &r.elements[len(r.elements)-1]
	e.node = node
	e.attrs = attrs
	e.names = names
	e.reverse = reverse
	e.isItem = isItem
	return e
}

// enclosing returns the innermost item around a node, starting from one that began before it.
func (r *Reader) enclosing(candidate index, node html.NodeID) index {
	for node >= r.tree.Nodes[r.elements[candidate].node].End {
		candidate = r.elements[candidate].owner
	}
	return candidate
}

// groupByOwner is a counting sort. Each own.to holds a count when it starts.
func (r *Reader) groupByOwner(properties int) {
	r.owned = slices.Grow(r.owned[:0], properties)[:properties]
	next := int32(0)
	for i := range r.elements {
		e := &r.elements[i]
		count := e.own.to
		e.own = interval{next, next}
		next += count
		if e.isProperty() {
			own := &r.elements[e.owner].own
			r.owned[own.to] = index(i)
			own.to++
		}
	}
}

// split returns the distinct tokens of an attribute. It is kept small enough to be inlined.
func (r *Reader) split(attrs html.Attrs, name html.AttrKey) tokenList {
	if !attrs.Has(name) {
		return 0
	}
	return r.splitPresent(attrs, name)
}

func (r *Reader) splitPresent(attrs html.Attrs, name html.AttrKey) tokenList {
	if r.page.Err() != nil {
		return 0
	}
	value := r.tree.Value(attrs, name)
	r.page.Work(len(value)) // clones can repeat a long one
	return r.tokens.split(value)
}
