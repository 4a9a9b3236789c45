package microformats

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// The include pattern, by which a classic root takes members from elsewhere in the page.
//
// https://microformats.org/wiki/include-pattern

var (
	attrHeaders = html.NewAttrKey("headers")
	attrItemref = html.NewAttrKey("itemref")
)

// includedIDs returns the list of ids that an element includes. It is good until another attribute is read.
func includedIDs(tree *html.Tree, id html.NodeID) []byte {
	attrs := tree.Attrs(id)
	node := &tree.Nodes[id]
	target := html.AttrHref
	if node.Is(html.Object) {
		target = html.AttrData
	}
	switch {
	case attrs.Has(attrItemref):
		return tree.Value(attrs, attrItemref)
	case attrs.Has(target) && hasToken(tree.Value(attrs, attrClass), "include"):
		if fragment, ok := bytes.CutPrefix(tree.Value(attrs, target), []byte("#")); ok {
			return fragment
		}
	case node.Is(html.Td):
		return tree.Value(attrs, attrHeaders)
	}
	return nil
}

// noteIncludes adds what an element includes to the parts that a root is still to read.
// Nothing is read twice, so a part that overlaps the root or an earlier part is left out, which also ends a cycle.
func (r *Reader) noteIncludes(s *scope, node html.NodeID) {
	if s.isModern {
		return
	}
	for _, target := range r.targetsOf(node) {
		overlaps := func(part html.NodeID) bool { return r.holds(part, target) || r.holds(target, part) }
		if r.page.Work(nodeCost*len(s.included)) && !overlaps(s.node) && !slices.ContainsFunc(s.included, overlaps) {
			s.included = append(s.included, target)
		}
	}
}

// targetsOf returns the elements that one includes.
func (r *Reader) targetsOf(node html.NodeID) (targets []html.NodeID) {
	ids := string(includedIDs(r.tree, node))
	if ids == "" || !r.page.Work(nodeCost*len(ids)) {
		return nil
	}
	if r.ids == nil {
		r.indexIDs()
	}
	for id := range page.Tokens(ids) {
		if target, ok := r.ids[id]; ok {
			targets = append(targets, target)
		}
	}
	return targets
}

func (r *Reader) indexIDs() {
	r.ids = map[string]html.NodeID{}
	for node := range r.tree.Elements(html.Root) {
		id := r.tree.Value(r.tree.Attrs(node), html.AttrID)
		if !r.page.Work(len(id)) {
			return
		}
		if _, taken := r.ids[string(id)]; !taken {
			r.ids[string(id)] = node
		}
	}
}

// includedText returns the text of the first element that is included by this one, or by one inside it.
func (r *Reader) includedText(element html.NodeID, prefix prefix) string {
	for id := element; id < r.tree.Nodes[element].End && r.page.Work(nodeCost); id = r.tree.Next(id) {
		if !mayHaveClass(&r.tree.Nodes[id]) || r.class(id) == nil {
			continue
		}
		if targets := r.targetsOf(id); len(targets) > 0 {
			return r.text(targets[0], prefix)
		}
	}
	return ""
}
