package outline

import (
	"math"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// markAsides sets [item.Item.Aside], by the stretches of the source that aside elements take.
// It drops the properties that lie there from the orphans, which may be nil.
func (r *Reader) markAsides(orphans *item.Item) {
	nodes := r.page.Tree.Nodes
	var edges []int32 // the start and the end of each stretch
	end := html.Root
	for id, node := range r.page.Tree.Tagged(html.Aside) {
		if id < end || r.holdsHeading(id) {
			continue
		}
		end = node.End
		if len(edges) == 0 || node.Source.From >= edges[len(edges)-1] {
			edges = append(edges, node.Source.From, max(node.Source.From, startOfFirst(nodes[end:])))
		}
	}
	if len(edges) == 0 {
		return
	}
	isInAside := func(span item.Span) bool {
		edgesBefore, _ := slices.BinarySearch(edges, span.Offset+1)
		return edgesBefore%2 == 1
	}
	for _, it := range r.page.Items.Made() {
		it.Aside = isInAside(it.Span)
	}
	if orphans != nil {
		orphans.Properties = slices.DeleteFunc(orphans.Properties, func(p item.Property) bool {
			return isInAside(p.Values[0].Span)
		})
	}
}

// holdsHeading is true of an aside with the page's only h1. Such a one is the page's main part, or was never closed.
func (r *Reader) holdsHeading(aside html.NodeID) bool {
	return r.headings == 1 && aside < r.firstHeading && r.firstHeading < r.page.Tree.Nodes[aside].End
}

// startOfFirst returns where the first node starts that is written in its own place, and is not implied or a clone.
func startOfFirst(nodes []html.Node) int32 {
	for i := range nodes {
		if n := &nodes[i]; n.Source.To > n.Source.From && n.Flags&html.Cloned == 0 {
			return n.Source.From
		}
	}
	return math.MaxInt32
}
