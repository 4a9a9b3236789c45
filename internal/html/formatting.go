package html

import (
	"slices"
	"strings"
)

// A formattingElement is an entry of the list of active formatting elements.
//
// https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements
type formattingElement struct {
	node      NodeID // Root for a marker, which like the document counts as open
	tag       Tag
	signature int32 // equal for equal attributes; 0 until needed
}

func (p *parser) pushMarker() { p.formatting = append(p.formatting, formattingElement{}) }

func (p *parser) clearToMarker() {
	for n := len(p.formatting); n > 0; n-- {
		last := p.formatting[n-1]
		p.formatting = p.formatting[:n-1]
		if last.node == Root {
			return
		}
	}
}

// findFormatting returns the index of the last entry with this tag after the last marker, or -1.
func (p *parser) findFormatting(tag Tag, before int) int {
	i := before - 1
	for i >= 0 && p.formatting[i].node != Root && p.formatting[i].tag != tag {
		i--
	}
	p.spend(before - 1 - i)
	if i < 0 || p.formatting[i].node == Root {
		return -1
	}
	return i
}

// formattingIndex returns the index of an element's entry, or -1.
func (p *parser) formattingIndex(node NodeID) int {
	i := len(p.formatting) - 1
	for i >= 0 && p.formatting[i].node != node {
		i--
	}
	p.spend(len(p.formatting) - 1 - i)
	return i
}

func (p *parser) removeFormatting(i int) {
	p.formatting = append(p.formatting[:i], p.formatting[i+1:]...)
}

func (p *parser) insertFormattingElement() {
	p.reconstructFormatting()
	p.formatting = append(p.formatting, formattingElement{node: p.insertElement(), tag: p.token.tag})
	if len(p.formatting) > 3 {
		p.applyNoahsArk()
	}
}

// applyNoahsArk keeps at most three entries like the last one.
func (p *parser) applyNoahsArk() {
	last := len(p.formatting) - 1
	tag := p.formatting[last].tag
	third := last
	for range 3 {
		third = p.findFormatting(tag, third)
		if third < 0 {
			return // too few to be worth reading their attributes
		}
	}
	signature := p.signature(last)
	alike := 0
	for i := p.findFormatting(tag, last); i >= 0; i = p.findFormatting(tag, i) {
		p.spend(1)
		if p.signature(i) == signature {
			alike++
		}
		if alike == 3 {
			p.removeFormatting(i)
			return
		}
	}
}

func (p *parser) signature(i int) int32 {
	entry := &p.formatting[i]
	if entry.signature != 0 {
		return entry.signature
	}
	var pairs []string
	for _, a := range p.tree.attributes(p.tree.Nodes[entry.node].Source) {
		pairs = append(pairs, a.Name+"\x00"+a.Value) // decoding leaves no NUL
	}
	slices.Sort(pairs)
	key := strings.Join(pairs, "\x00")
	if p.signatures == nil {
		p.signatures = map[string]int32{}
	}
	if p.signatures[key] == 0 {
		p.signatures[key] = int32(len(p.signatures) + 1)
	}
	entry.signature = p.signatures[key]
	return entry.signature
}

// https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements
func (p *parser) reconstructFormatting() {
	if p.mustReopenFormatting() {
		p.reopenFormatting()
	}
}

func (p *parser) mustReopenFormatting() bool {
	n := len(p.formatting)
	return n > 0 && !p.isOpen(p.formatting[n-1].node)
}

func (p *parser) reopenFormatting() {
	first := len(p.formatting)
	for first > 0 && !p.isOpen(p.formatting[first-1].node) {
		first--
	}
	for i := first; i < len(p.formatting); i++ {
		clone := p.cloneOf(p.formatting[i].node)
		p.formatting[i].node = p.openElement(clone.Tag, clone.Source, clone.Flags)
	}
}

// cloneOf returns an element that shares the start tag of another.
func (p *parser) cloneOf(id NodeID) Node {
	original := &p.tree.Nodes[id]
	return Node{Kind: Element, Tag: original.Tag, Source: original.Source, Flags: original.Flags&Marked | Cloned}
}
