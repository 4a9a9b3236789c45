package html

import "slices"

// While the tree is built, a node knows only its parent. Siblings are in the
// order of their IDs, except that a fostered node goes before its table. Most
// pages thus arrive in tree order; the others set disordered and are sorted once.

// insert adds a childless node at the appropriate place.
//
// https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node
func (p *parser) insert(kind Kind, tag Tag, source Range, flags Flags) NodeID {
	t := p.tree
	id := NodeID(len(t.Nodes))
	if len(t.Nodes) == cap(t.Nodes) {
		t.Nodes = slices.Grow(t.Nodes, len(t.Nodes))
	}
	t.Nodes = t.Nodes[:id+1]
	node := &t.Nodes[id] // filled in place, as in token.set
	node.Parent = p.open.top.node
	node.End = id + 1
	node.Source = source
	node.Tag = tag
	node.Kind = kind
	node.Flags = flags
	node.attrs = 0
	if p.fostering {
		p.foster(node, p.open.top)
	}
	return id
}

// foster redirects a node that is about to land in a table outside any cell.
func (p *parser) foster(node *Node, target *openElement) {
	if !target.is(tablePart) {
		return
	}
	p.disordered = true
	place := p.open.innermost(Table, Template)
	if around := p.open.elements[place]; around.tag == Template {
		node.Parent = around.node
	} else {
		node.Parent = p.tree.Nodes[around.node].Parent
		node.Flags |= Fostered
		for at := place; at <= p.open.depth() && p.open.elements[at].is(tablePart); at++ {
			p.noteEscape(node, at)
		}
	}
}

// noteEscape records that a node leaves the open element at this place.
func (p *parser) noteEscape(node *Node, place int32) {
	if from := &p.tree.Nodes[p.open.elements[place].node]; from.Flags&Marked != 0 && node.IsElement() {
		p.tree.Escapes = append(p.tree.Escapes, Escape{node.Source, from.Source})
	}
}

func (p *parser) insertText() {
	p.insert(Text, noTag, p.token.source, p.token.flags)
}

func (p *parser) insertComment() { p.insert(Comment, noTag, p.token.source, 0) }

// insertLateComment holds back a comment that follows </body>. Pages often go
// on after one, and inserting it last keeps their nodes in tree order.
func (p *parser) insertLateComment(parent NodeID) {
	p.lateComments = append(p.lateComments, Node{Kind: Comment, Parent: parent, Source: p.token.source})
	p.maxNodes--
}

func (p *parser) insertLateComments() {
	t := p.tree
	slices.SortStableFunc(p.lateComments, func(a, b Node) int { return int(b.Parent - a.Parent) })
	for _, comment := range p.lateComments {
		comment.End = NodeID(len(t.Nodes) + 1)
		t.Nodes = append(t.Nodes, comment)
		if parent := &t.Nodes[comment.Parent]; parent.End != 0 {
			parent.End = comment.End
		}
	}
	p.lateComments = p.lateComments[:0]
}

// insertVoid inserts an element for the current token, and leaves it closed.
func (p *parser) insertVoid() NodeID {
	return p.insertTag(Element, p.token.tag, p.token.source, p.token.flags)
}

func (p *parser) insertTag(kind Kind, tag Tag, source Range, flags Flags) NodeID {
	id := p.insert(kind, tag, source, flags)
	if flags&Marked != 0 && !p.open.has(Template) {
		p.tree.Marked = append(p.tree.Marked, id)
	}
	return id
}

// insertElement inserts and opens an HTML element for the current token.
func (p *parser) insertElement() NodeID {
	return p.openElement(p.token.tag, p.token.source, p.token.flags)
}

// insertImplied inserts and opens an HTML element that has no start tag.
func (p *parser) insertImplied(tag Tag) NodeID {
	return p.openElement(tag, Range{p.token.source.From, p.token.source.From}, 0)
}

func (p *parser) openElement(tag Tag, source Range, flags Flags) NodeID {
	id := p.insertTag(Element, tag, source, flags)
	p.tree.Nodes[id].End = 0
	p.push(id, tag, htmlSlot(tag), tag.category())
	return id
}

// mergeAttributes gives a repeated html or body tag's attributes to the element at this place.
func (p *parser) mergeAttributes(place int32) {
	t := p.tree
	id := p.open.elements[place].node
	node := &t.Nodes[id]
	if node.Source.From == node.Source.To {
		node.Source = p.token.source
	} else {
		t.merged[place-1] = append(t.merged[place-1], p.token.source)
	}
	if p.token.flags&^node.Flags&Marked != 0 {
		node.Flags |= Marked
		t.Marked = append(t.Marked, id)
		slices.Sort(t.Marked)
	}
	node.attrs = 0
	p.gainedAttributes[place-1] = id
}
