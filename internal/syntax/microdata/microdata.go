// Package microdata reads items from the attributes of a tree.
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

	elements   []element // those that are an item or a property, in tree order
	owned      []index   // the properties among them, by nearest enclosing item and then in tree order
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
	owner          index    // the nearest enclosing item
	own            interval // in Reader.owned: the properties that it encloses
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
	r.tokens.trim()
	if r.collect() && r.followReferences() && r.reach() {
		r.layOut()
		r.readValues()
		r.reportLoops()
	}
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	clear(r.items)
	r.page, r.tree, r.values, r.items, r.copies, r.refs = nil, nil, nil, r.items[:0], r.copies[:0], references{}
}

// collect lists the elements that matter, and groups the properties by their nearest enclosing item.
func (r *Reader) collect() bool {
	nodes := r.tree.Nodes
	r.elements = append(slices.Grow(r.elements[:0], len(r.tree.Marked)+1), element{})
	owner, properties := index(0), 0
	r.hasReverse = false
	for _, node := range r.tree.Marked {
		if r.Strict && nodes[node].Kind != html.Element {
			continue
		}
		attrs := r.tree.Attrs(node)
		isItem, names, reverse := attrs.Has(AttrItemscope), r.split(attrs, AttrItemprop), tokenList(0)
		if !r.Strict {
			reverse = r.split(attrs, AttrItempropReverse)
		}
		if !isItem && names|reverse == 0 {
			continue
		}
		owner = r.enclosing(owner, node)
		r.elements = append(r.elements, element{})
		e := &r.elements[len(r.elements)-1]
		e.node, e.attrs, e.owner, e.names, e.reverse, e.isItem = node, attrs, owner, names, reverse, isItem
		if e.isProperty() {
			r.elements[owner].own.to++
			properties, r.hasReverse = properties+1, r.hasReverse || reverse != 0
		}
		if isItem {
			e.topLevel = !e.isProperty() || owner == 0
			owner = index(len(r.elements) - 1)
			r.refs.present = r.refs.present || attrs.Has(AttrItemref)
		}
	}
	r.groupByOwner(properties)
	return r.page.Err() == nil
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
	r.owned = append(r.owned[:0], make([]index, properties)...)
	next := int32(0)
	for i := range r.elements {
		e := &r.elements[i]
		e.own, next = interval{next, next}, next+e.own.to
		if e.isProperty() {
			own := &r.elements[e.owner].own
			r.owned[own.to] = index(i)
			own.to++
		}
	}
}

// split returns the distinct tokens of an attribute.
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
