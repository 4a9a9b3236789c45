package html

import "github.com/itemgraph/itemgraph/internal/html/scan"

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
func (p *parser) inBody() bool {
	switch p.token.kind {
	case textToken:
		p.inBodyText()
	case startTagToken:
		return p.inBodyStartTag()
	case endTagToken:
		return p.inBodyEndTag()
	case commentToken:
		p.insertComment()
	case eofToken:
		if len(p.templateModes) > 0 {
			return p.inTemplate()
		}
	}
	return done
}

func (p *parser) inBodyText() {
	if p.src[p.token.source.From] == 0 && p.textIsOnly(nuls) {
		return
	}
	if p.framesetOK {
		p.framesetOK = p.textIsOnly(spaces | nuls)
	}
	p.reconstructFormatting()
	p.token.flags |= withoutNUL
	p.insertText()
}

func (p *parser) inBodyStartTag() bool {
	switch tag := p.token.tag; tag {
	case HTML:
		if !p.open.has(Template) {
			p.mergeAttributes(1)
		}
	case Body:
		if p.hasBody() && !p.open.has(Template) {
			p.framesetOK = false
			p.mergeAttributes(2)
		}
	case Frameset:
		if p.hasBody() && p.framesetOK {
			p.replaceBodyWithFrameset()
		}
	case Address, Article, Aside, Blockquote, Center, Details, Dialog, Dir, Div, Dl, Fieldset, Figcaption,
		Figure, Footer, Header, Hgroup, Main, Menu, Nav, Ol, P, Search, Section, Summary, Ul:
		p.closeParagraph()
		p.insertElement()
	case H1, H2, H3, H4, H5, H6:
		p.closeParagraph()
		if p.open.top.is(heading) {
			p.pop()
		}
		p.insertElement()
	case Pre, Listing:
		p.closeParagraph()
		p.insertElement()
		p.skipNewline(withReferences | inData)
		p.framesetOK = false
	case Form:
		if inTemplate := p.open.has(Template); p.form == Root || inTemplate {
			p.closeParagraph()
			form := p.insertElement()
			if !inTemplate {
				p.form = form
			}
		}
	case Li:
		p.insertListItem(p.open.find(Li))
	case Dd, Dt:
		p.insertListItem(p.open.innermost(Dd, Dt))
	case Plaintext:
		p.closeParagraph()
		p.insertElement()
		p.readPlaintext()
	case Button:
		p.closeInScope(Button)
		p.insertInline()
		p.framesetOK = false
	case A:
		p.closeUnclosedLink()
		p.insertFormattingElement()
	case B, Big, Code, Em, Font, I, S, Small, Strike, Strong, Tt, U:
		p.insertFormattingElement()
	case Nobr:
		p.reconstructFormatting()
		if p.open.inScope(Nobr) {
			p.adoptionAgency(Nobr)
		}
		p.insertFormattingElement()
	case Applet, Marquee, Object:
		p.insertInline()
		p.pushMarker()
		p.framesetOK = false
	case Table:
		if !p.quirks {
			p.closeParagraph()
		}
		p.insertElement()
		p.framesetOK = false
		p.mode = inTable
	case Image:
		p.token.tag = Img
		return p.inBodyStartTag()
	case Area, Br, Embed, Img, Keygen, Wbr:
		p.reconstructFormatting()
		p.insertVoid()
		p.framesetOK = false
	case Input:
		p.closeInScope(Select)
		p.reconstructFormatting()
		p.insertVoid()
		p.framesetOK = p.framesetOK && p.isHiddenInput()
	case Param, Source, Track:
		p.insertVoid()
	case Hr:
		p.closeParagraph()
		if p.open.inScope(Select) {
			p.generateImpliedEndTags(noTag)
		}
		p.insertVoid()
		p.framesetOK = false
	case Textarea:
		p.insertRawText(withReferences)
		p.framesetOK = false
	case XMP:
		p.closeParagraph()
		p.reconstructFormatting()
		fallthrough
	case Iframe:
		p.framesetOK = false
		fallthrough
	case Noembed:
		p.insertRawText(0)
	case Select:
		if !p.closeInScope(Select) {
			p.insertInline()
			p.framesetOK = false
		}
	case Option, Optgroup:
		p.closeOption(tag)
		p.insertInline()
	case Rb, Rtc, Rp, Rt:
		p.closeRubyPart(tag)
		p.insertElement()
	case Math:
		p.reconstructFormatting()
		p.insertForeign(MathElement)
	case SVG:
		p.reconstructFormatting()
		p.insertForeign(SVGElement)
	case Caption, Col, Colgroup, Frame, Head, Tbody, Td, Tfoot, Th, Thead, Tr:
	default:
		if tag.isHeadTag() {
			return p.headStartTag()
		}
		if tag.category()&drawing != 0 {
			p.nextSkim = never // the skimmer trusts that their end tags close nothing outside an svg element
		}
		p.insertInline()
	}
	return done
}

func (p *parser) inBodyEndTag() bool {
	switch tag := p.token.tag; tag {
	case Template:
		p.closeTemplate()
	case Body, HTML:
		if p.open.inScope(Body) {
			p.mode = afterBody
			return tag == Body
		}
	case Address, Article, Aside, Blockquote, Button, Center, Dd, Details, Dialog, Dir, Div, Dl, Dt, Fieldset,
		Figcaption, Figure, Footer, Header, Hgroup, Listing, Main, Menu, Nav, Ol, Pre, Search, Section,
		Select, Summary, Ul:
		p.closeInScope(tag)
	case Form:
		p.closeForm()
	case P:
		if !p.paragraphInScope() {
			p.insertImplied(P)
		}
		p.popThrough(P)
	case Li:
		if p.open.find(Li) > max(p.open.find(Ol), p.open.find(Ul)) {
			p.closeInScope(Li)
		}
	case H1, H2, H3, H4, H5, H6:
		if place := p.open.innermost(H1, H2, H3, H4, H5, H6); place >= p.open.top.scope {
			p.popTo(place)
		}
	case A, B, Big, Code, Em, Font, I, Nobr, S, Small, Strike, Strong, Tt, U:
		p.adoptionAgency(tag)
	case Applet, Marquee, Object:
		if p.closeInScope(tag) {
			p.clearToMarker()
		}
	case Br:
		p.token = token{kind: startTagToken, tag: Br, source: Range{p.token.source.From, p.token.source.From}}
		return p.inBodyStartTag()
	default:
		p.anyOtherEndTag(tag)
	}
	return done
}

// hasEndRules reports whether closing the current node with this tag changes more than the stack.
func hasEndRules(tag Tag) bool {
	switch tag {
	case Template, Body, HTML, Form, Applet, Marquee, Object, Table, Br,
		A, B, Big, Code, Em, Font, I, Nobr, S, Small, Strike, Strong, Tt, U:
		return true
	}
	return isTableStructure(tag)
}

func (p *parser) anyOtherEndTag(tag Tag) {
	if place := p.open.find(tag); place >= p.open.top.special {
		p.popTo(place)
	}
}

func (p *parser) insertInline() {
	p.reconstructFormatting()
	p.insertElement()
}

func (p *parser) hasBody() bool { return p.open.depth() >= 2 && p.open.elements[2].tag == Body }

func (p *parser) replaceBodyWithFrameset() {
	p.tree.Nodes[p.open.elements[2].node].Parent = detached
	p.disordered = true
	p.popTo(2)
	p.insertLateComments()
	p.insertElement()
	p.mode = inFrameset
}

func (p *parser) paragraphInScope() bool {
	return p.open.inScope(P) && p.open.find(P) > p.open.find(Button)
}

func (p *parser) closeParagraph() {
	if p.paragraphInScope() {
		p.popThrough(P)
	}
}

// insertListItem first closes the item at this place, unless a special element
// other than address, div or p lies within it.
func (p *parser) insertListItem(previous int32) {
	p.framesetOK = false
	for place := p.open.top.special; previous > 0; place = p.open.elements[place-1].special {
		if place == previous {
			p.popTo(previous)
			break
		}
		if tag := p.open.elements[place].tag; tag != Address && tag != Div && tag != P {
			break
		}
		p.spend(1)
	}
	p.closeParagraph()
	p.insertElement()
}

func (p *parser) closeUnclosedLink() {
	entry := p.findFormatting(A, len(p.formatting))
	if entry < 0 {
		return
	}
	link := p.formatting[entry].node
	p.adoptionAgency(A)
	if entry := p.formattingIndex(link); entry >= 0 {
		p.removeFormatting(entry)
	}
	if p.isOpen(link) {
		p.removeFromStack(link)
	}
}

func (p *parser) closeOption(next Tag) {
	switch {
	case !p.open.inScope(Select):
		if p.open.top.tag == Option {
			p.pop()
		}
	case next == Option:
		p.generateImpliedEndTags(Optgroup)
	default:
		p.generateImpliedEndTags(noTag)
	}
}

func (p *parser) closeRubyPart(next Tag) {
	switch {
	case !p.open.inScope(Ruby):
	case next == Rp || next == Rt:
		p.generateImpliedEndTags(Rtc)
	default:
		p.generateImpliedEndTags(noTag)
	}
}

func (p *parser) closeForm() {
	if p.open.has(Template) {
		p.closeInScope(Form)
		return
	}
	form := p.form
	p.form = Root
	if form != Root && p.isOpen(form) && p.placeOf(form) >= p.open.top.scope {
		p.generateImpliedEndTags(noTag)
		p.removeFromStack(form)
	}
}

func (p *parser) tokenAttrs() Attrs { return p.tree.readAttrs(p.token.source, nil) }

func (p *parser) isHiddenInput() bool {
	return scan.EqualFold(p.tree.Value(p.tokenAttrs(), AttrType), "hidden")
}
