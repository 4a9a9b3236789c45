package microdata

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/prose"
)

// A textRange is the part of Reader.text that is an element's text content.
type textRange struct {
	element  index
	from, to int
}

// textContent returns the text of an element. One walk also finds that of the
// properties inside it, which share the string, so nesting costs nothing more.
func (r *Reader) textContent(i index) string {
	outer := &r.readings[r.elements[i].reading]
	if !outer.hasText {
		r.walkText(i)
		whole := r.page.Strings.Of(r.text)
		for _, part := range r.ranges {
			e := &r.readings[r.elements[part.element].reading]
			if e.text, e.hasText = whole[part.from:part.to], true; r.Tidy {
				e.text = prose.Trim(e.text)
			}
		}
	}
	return outer.text
}

func (r *Reader) walkText(outer index) {
	nodes, root := r.tree.Nodes, r.elements[outer].node
	r.text, r.ranges, r.stack = r.text[:0], r.ranges[:0], r.stack[:0]
	next := outer
	for id := root; id < nodes[root].End; {
		node, after := &nodes[id], r.tree.Next(id)
		for int(next) < len(r.elements) && r.elements[next].node < id {
			next++
		}
		if r.Tidy && id != root && isHidden(node) {
			after = node.End
		} else if int(next) < len(r.elements) && r.elements[next].node == id && r.elements[next].reading != 0 {
			r.stack, r.ranges = append(r.stack, index(len(r.ranges))), append(r.ranges, textRange{next, len(r.text), 0})
		}
		if node.Kind == html.Text {
			from := len(r.text)
			if r.text = r.tree.AppendText(r.text, id); r.Tidy {
				r.text = prose.Collapse(r.text, from)
			}
		}
		for n := len(r.stack); n > 0 && nodes[r.elements[r.ranges[r.stack[n-1]].element].node].End <= after; n-- {
			r.ranges[r.stack[n-1]].to, r.stack = len(r.text), r.stack[:n-1]
		}
		if r.Tidy && r.atBlockEdge(id, after, root) {
			r.text = prose.BreakLine(r.text)
		}
		id = after
	}
}

// isHidden reports whether the tidy reading leaves out an element's content.
func isHidden(n *html.Node) bool {
	return n.Tag == html.Script || n.Tag == html.Style || n.Tag == html.Noscript
}

// atBlockEdge reports whether a block starts at a node, or ends between it and the next.
func (r *Reader) atBlockEdge(id, next, root html.NodeID) bool {
	nodes := r.tree.Nodes
	for at := id; at != root && (at == id || nodes[at].End <= next); at = nodes[at].Parent {
		if nodes[at].IsBlock() {
			return true
		}
	}
	return false
}
