package microdata

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page/prose"
)

// A textRange is the part of Reader.text that is an element's text content.
type textRange struct {
	element  index
	from, to int
}

// textContent returns the text of an element. One walk also finds that of the
// properties inside it, which share the string, so nesting costs nothing more.
func (r *Reader) textContent(i index) string {
	outer := &r.elements[i]
	if outer.hasText {
		return r.valueOf(outer).Text
	}
	if text, ok := r.tree.PlainText(outer.node); ok && !r.Tidy {
		return r.page.Strings.Of(text)
	}
	r.walkText(i)
	whole := r.page.Strings.Of(r.text)
	for _, part := range r.ranges {
		e := &r.elements[part.element]
		if r.valueOf(e).Text, e.hasText = whole[part.from:part.to], true; r.Tidy {
			r.valueOf(e).Text = prose.Trim(r.valueOf(e).Text)
		}
	}
	return r.valueOf(outer).Text
}

func (r *Reader) walkText(outer index) {
	nodes, root := r.tree.Nodes, r.elements[outer].node
	r.text, r.ranges, r.stack = r.text[:0], r.ranges[:0], r.stack[:0]
	next := outer
	for id := root; id < nodes[root].End; {
		for int(next) < len(r.elements) && r.elements[next].node < id {
			next++
		}
		hidden := r.Tidy && id != root && prose.IsHidden(&nodes[id])
		if int(next) < len(r.elements) && r.elements[next].node == id && r.elements[next].value != 0 && !r.elements[next].isItem && !hidden {
			r.stack, r.ranges = append(r.stack, index(len(r.ranges))), append(r.ranges, textRange{next, len(r.text), 0})
		}
		id = r.step(id, root)
		for n := len(r.stack); n > 0 && nodes[r.elements[r.ranges[r.stack[n-1]].element].node].End <= id; n-- {
			r.ranges[r.stack[n-1]].to, r.stack = len(r.text), r.stack[:n-1]
		}
	}
}

// step appends what one node adds to the text, and returns the next.
func (r *Reader) step(id, root html.NodeID) (next html.NodeID) {
	if r.Tidy {
		r.text, next = prose.Step(r.text, r.tree, id, root)
		return next
	}
	if r.tree.Nodes[id].Kind == html.Text {
		r.text = r.tree.AppendText(r.text, id)
	}
	return r.tree.Next(id)
}
