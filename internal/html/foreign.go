package html

import "github.com/itemgraph/itemgraph/internal/html/scan"

// entersHTML reports whether the current token follows the insertion mode although the current node is foreign.
//
// https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher
func (p *parser) entersHTML() bool {
	top := p.open.top
	switch tag := p.token.tag; p.token.kind {
	case textToken:
		return top.is(htmlPoint | textPoint)
	case startTagToken:
		return top.is(htmlPoint) || top.is(textPoint) && tag != Mglyph && tag != Malignmark ||
			tag == SVG && top.slot == foreignSlot(AnnotationXML) && top.is(special)
	}
	return p.token.kind == eofToken
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
func (p *parser) inForeignContent() bool {
	if p.breaksOut() {
		for p.open.top.is(foreign) && !p.open.top.is(htmlPoint|textPoint) {
			p.pop()
		}
		return p.inCurrentMode()
	}
	switch p.token.kind {
	case textToken:
		p.framesetOK = p.framesetOK && p.textIsOnly(spaces|nuls)
		p.insertText()
	case commentToken:
		p.insertComment()
	case startTagToken:
		p.insertForeign(p.tree.Nodes[p.open.top.node].Kind)
	case endTagToken:
		return p.closeForeign() || p.inCurrentMode()
	}
	return done
}

func (p *parser) breaksOut() bool {
	switch tag := p.token.tag; {
	case p.token.kind == endTagToken:
		return tag == Br || tag == P
	case tag == Font:
		attrs := p.tokenAttrs()
		return attrs.Has(AttrColor) || attrs.Has(AttrFace) || attrs.Has(AttrSize)
	default:
		return tag.category()&breakout != 0
	}
}

// closeForeign closes the element that the current end tag names, if only foreign elements lie within it.
func (p *parser) closeForeign() bool {
	place := p.open.topmost[foreignSlot(p.token.tag)]
	if place == 0 {
		return false
	}
	for at := p.open.depth(); at > place; at-- {
		p.spend(1)
		if !p.open.elements[at].is(foreign) {
			return false
		}
	}
	p.popTo(place)
	return true
}

func (p *parser) insertForeign(kind Kind) {
	id := p.insertTag(kind, p.token.tag, p.token.source, p.token.flags)
	if !p.selfClosing() {
		p.tree.Nodes[id].End = 0
		p.push(id, noTag, foreignSlot(p.token.tag), p.foreignCategory(kind))
	}
}

func (p *parser) foreignCategory(kind Kind) category {
	const enclosing = foreign | special | boundary
	switch tag := p.token.tag; {
	case kind == SVGElement:
		if tag == ForeignObject || tag == Desc || tag == Title {
			return enclosing | htmlPoint
		}
	case tag == Mi, tag == Mo, tag == Mn, tag == Ms, tag == Mtext:
		return enclosing | textPoint
	case tag == AnnotationXML:
		encoding := p.tree.Value(p.tokenAttrs(), AttrEncoding)
		if scan.EqualFold(encoding, "text/html") || scan.EqualFold(encoding, "application/xhtml+xml") {
			return enclosing | htmlPoint
		}
		return enclosing
	}
	return foreign
}
