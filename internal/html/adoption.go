package html

import "slices"

// adoptionAgency closes the formatting element with this tag, however it is nested.
//
// https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm
func (p *parser) adoptionAgency(tag Tag) {
	if top := p.open.top; top.tag == tag {
		// The usual case, a well-nested element, needs none of the steps below.
		if i := p.formattingIndex(top.node); i < 0 || i == len(p.formatting)-1 {
			if i >= 0 {
				p.formatting = p.formatting[:i]
			}
			p.pop()
			return
		}
	}
	for range 8 {
		entry := p.findFormatting(tag, len(p.formatting))
		if entry < 0 {
			p.anyOtherEndTag(tag)
			return
		}
		element := p.formatting[entry].node
		if !p.isOpen(element) {
			p.removeFormatting(entry)
			return
		}
		place := p.placeOf(element)
		if place < p.open.top.scope {
			return
		}
		if p.open.top.special < place {
			p.popTo(place)
			p.removeFormatting(entry)
			return
		}
		p.adopt(place)
	}
}

// adopt moves the furthest block out of the formatting element at this
// place, and wraps the block's children in a clone of that element.
func (p *parser) adopt(place int32) {
	t := p.tree
	open := p.open.elements
	p.disordered = true
	furthest := place + 1
	for !open[furthest].is(special) {
		furthest++
	}

	// Up to three formatting elements next to the block are cloned around it; the others close.
	reopened := p.open.scratch
	for at := furthest - 1; at > place; at-- {
		i := p.formattingIndex(open[at].node)
		if i >= 0 && furthest-at > 3 {
			p.removeFormatting(i)
		} else if i >= 0 {
			reopened = append(reopened, open[at])
			continue
		}
		p.noteEscape(&t.Nodes[open[furthest].node], at)
	}
	slices.Reverse(reopened)
	parent := open[place-1].node
	add := func(node Node) NodeID {
		node.Parent = parent
		if p.fostering && parent == open[place-1].node {
			p.foster(&node, &open[place-1])
		}
		parent = NodeID(len(t.Nodes))
		t.Nodes = append(t.Nodes, node)
		return parent
	}
	bookmark := Root
	for i := range reopened {
		bookmark = add(p.cloneOf(reopened[i].node))
		p.formatting[p.formattingIndex(reopened[i].node)].node = bookmark
		reopened[i].node = bookmark
	}

	// The block takes a new record and the clone takes the block's, so no child needs a new parent.
	block, clone := open[furthest], open[place]
	moved := t.Nodes[block.node]
	moved.Flags &^= Fostered
	t.Nodes[block.node] = p.cloneOf(clone.node)
	clone.node = block.node
	block.node = add(moved)
	t.Nodes[clone.node].Parent = block.node
	if p.form == clone.node {
		p.form = block.node
	}

	entry := p.formattingIndex(open[place].node)
	p.formatting[entry].node = clone.node
	if bookmark != Root {
		element := p.formatting[entry]
		p.removeFormatting(entry)
		p.formatting = slices.Insert(p.formatting, p.formattingIndex(bookmark)+1, element)
	}
	p.splice(place, furthest+1, append(reopened, block, clone))
}
