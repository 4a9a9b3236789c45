package html

import "github.com/itemgraph/itemgraph/limit"

// A stack is the stack of open elements, indexed so that no question of scope
// needs a walk. Place 0 holds the document, and as an answer means "none".
//
// https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements
type stack struct {
	elements []openElement
	top      *openElement
	topmost  []int32 // by slot: the place of the innermost open element with that name
	scratch  []openElement
}

type openElement struct {
	node     NodeID
	tag      Tag   // noTag for a foreign element
	slot     int32 // its name's index in topmost
	shadowed int32 // the place of the next element out with the same name
	scope    int32 // the place of the nearest scope boundary, itself included
	special  int32 // the place of the nearest special element, itself included
	category category
	content  answer // whether that is wanted, for its own sake or for that of an element around it
}

func (e *openElement) is(c category) bool { return e.category&c != 0 }

func htmlSlot(tag Tag) int32    { return 2 * int32(tag) }
func foreignSlot(tag Tag) int32 { return 2*int32(tag) + 1 }

func (s *stack) reset() {
	for len(s.elements) > 1 { // left by a page that was not XML after all
		s.pop()
	}
	s.elements = append(s.elements[:0], openElement{})
	s.top = &s.elements[0]
	s.makeRoom(knownTags)
}

// makeRoom lets the stack be asked about a tag.
func (s *stack) makeRoom(tag Tag) {
	for len(s.topmost) <= int(foreignSlot(tag)) {
		s.topmost = append(s.topmost, 0)
	}
}

func (s *stack) push(node NodeID, tag Tag, slot int32, c category) {
	place := int32(len(s.elements))
	scope, nearestSpecial := s.top.scope, s.top.special
	if c&boundary != 0 {
		scope = place
	}
	if c&special != 0 {
		nearestSpecial = place
	}
	s.elements = append(s.elements, openElement{})
	e := &s.elements[place]
	e.node = node
	e.tag = tag
	e.slot = slot
	e.category = c
	e.shadowed = s.topmost[slot]
	e.scope, e.special = scope, nearestSpecial
	s.topmost[slot] = place
	s.top = e
}

func (s *stack) pop() {
	s.topmost[s.top.slot] = s.top.shadowed
	s.elements = s.elements[:len(s.elements)-1]
	s.top = &s.elements[len(s.elements)-1]
}

func (s *stack) depth() int32 { return int32(len(s.elements) - 1) }

// find returns the place of the innermost HTML element with this tag.
func (s *stack) find(tag Tag) int32 { return s.topmost[htmlSlot(tag)] }

func (s *stack) has(tag Tag) bool { return s.find(tag) > 0 }

func (s *stack) innermost(tags ...Tag) (place int32) {
	for _, tag := range tags {
		place = max(place, s.find(tag))
	}
	return place
}

// The html element is a boundary, so in these "none" is never in scope.

func (s *stack) inScope(tag Tag) bool { return s.find(tag) >= s.top.scope }

func (s *stack) inTableScope(tags ...Tag) bool {
	return s.innermost(tags...) >= max(1, s.find(Table), s.find(Template))
}

func (p *parser) push(node NodeID, tag Tag, slot int32, c category) {
	p.open.push(node, tag, slot, c)
	if len(p.open.elements) > p.maxDepth+1 {
		p.refuse(limit.Depth)
	}
}

func (p *parser) pop() {
	p.tree.Nodes[p.open.top.node].End = NodeID(len(p.tree.Nodes))
	p.open.pop()
}

// popTo closes the element at this place and all within it.
func (p *parser) popTo(place int32) {
	for p.open.depth() >= place {
		p.pop()
	}
}

// popThrough closes the innermost element with this tag, which is open.
func (p *parser) popThrough(tag Tag) { p.popTo(p.open.find(tag)) }

// closeInScope closes the innermost element with this tag if it is in scope.
// Popping covers the implied end tags, which differ only in the errors they raise.
func (p *parser) closeInScope(tag Tag) bool {
	if !p.open.inScope(tag) {
		return false
	}
	p.popThrough(tag)
	return true
}

func (p *parser) generateImpliedEndTags(except Tag) {
	for p.open.top.is(impliedEnd) && p.open.top.tag != except {
		p.pop()
	}
}

// placeOf returns the place of an open HTML element.
func (p *parser) placeOf(node NodeID) int32 {
	place := p.open.find(p.tree.Nodes[node].Tag)
	for p.open.elements[place].node != node {
		place = p.open.elements[place].shadowed
		p.spend(1)
	}
	return place
}

func (p *parser) isOpen(node NodeID) bool { return p.tree.Nodes[node].End == 0 }

// splice replaces the elements from one place up to another, and keeps those within them open.
func (p *parser) splice(from, to int32, with []openElement) {
	with = append(with, p.open.elements[to:]...)
	p.spend(len(with))
	p.popTo(from)
	for _, e := range with {
		p.tree.Nodes[e.node].End = 0
		p.open.push(e.node, e.tag, e.slot, e.category)
	}
	p.open.scratch = with[:0]
}

// removeFromStack closes one element and leaves those within it open.
func (p *parser) removeFromStack(node NodeID) {
	place := p.placeOf(node)
	p.disordered = p.disordered || place < p.open.depth()
	if place < p.open.depth() {
		p.keepContentOf(node)
	}
	p.splice(place, place+1, p.open.scratch)
}
