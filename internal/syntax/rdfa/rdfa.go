// Package rdfa reads RDFa 1.1 in HTML: https://www.w3.org/TR/rdfa-core/ and https://www.w3.org/TR/html-rdfa/.
//
// A subject is a resource as one place of the markup names it, and becomes an item if the page describes it.
// A statement is a predicate and an object, kept with the subject whose markup encloses it.
// An island is an element with typeof, about or vocab, and all within it. The strict reading takes statements
// from the whole page, and the others only from islands.
package rdfa

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page.Reading
	page *page.Page
	tree *html.Tree

	contexts []context // of the open elements that changed theirs, outermost first
	prefixes mappings
	visited  html.NodeID // the last element so far
	graph    graph
	grouper  page.Grouper
	labels   int // those made up for blank nodes
}

// Read adds the page's items to its document. The page's Err says if it fell short.
func (r *Reader) Read(p *page.Page) {
	r.Reading = p.Reading
	r.page = p
	r.tree = &p.Tree
	r.graph.meter = &p.Meter
	r.contexts = append(r.contexts, context{end: r.tree.Nodes[html.Root].End})
	if r.Strict {
		r.readBelow(html.Root)
	} else {
		r.readIslands()
	}
	r.graph.copyPatterns()
	if p.Err() == nil {
		r.buildItems()
	}
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	clear(r.contexts)
	*r = Reader{contexts: r.contexts[:0], grouper: r.grouper}
}

func (r *Reader) readBelow(root html.NodeID) {
	for id := range r.tree.Elements(root) {
		if r.page.Err() != nil {
			return
		}
		r.visit(id, true)
	}
}

func (r *Reader) readIslands() {
	end := html.Root // of the last island
	for _, id := range r.page.ElementsWith(islandSearch, isAssignedAttribute) {
		if r.page.Err() != nil {
			return
		}
		if id < end || !r.startsIsland(id) {
			continue
		}
		r.visitAncestors(id)
		r.visit(id, true)
		r.readBelow(id)
		end = r.tree.Nodes[id].End
	}
}

// visitAncestors gives an island its context. An ancestor that is not after the last element visited
// is one of that element's too, so it has had its turn.
func (r *Reader) visitAncestors(id html.NodeID) {
	var ancestors []html.NodeID
	for id = r.tree.Nodes[id].Parent; id > r.visited; id = r.tree.Nodes[id].Parent {
		ancestors = append(ancestors, id)
	}
	for _, ancestor := range slices.Backward(ancestors) {
		r.visit(ancestor, false)
	}
}
