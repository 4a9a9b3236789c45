package html

// The insertion modes before the body.

// https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
func (p *parser) initial() bool {
	switch p.token.kind {
	case textToken:
		if p.takeText(spaces, nil) {
			return done
		}
	case commentToken:
		p.insertComment()
		return done
	case doctypeToken:
		id := p.insert(Doctype, noTag, p.token.source, 0)
		p.quirks = p.tree.doctype(id).quirks()
		p.mode = beforeHTML
		return done
	}
	p.quirks = true
	return p.reprocessIn(beforeHTML)
}

// skipPrelude handles what every mode before the body treats alike, and reports
// whether that used up the token. White space goes to useSpace.
func (p *parser) skipPrelude(useSpace func(*parser)) bool {
	switch p.token.kind {
	case textToken:
		return p.takeText(spaces, useSpace)
	case commentToken:
		p.insertComment()
		return true
	case endTagToken:
		tag := p.token.tag
		return tag != Head && tag != Body && tag != HTML && tag != Br
	}
	return p.token.kind == doctypeToken
}

func (p *parser) isStartTag(tag Tag) bool { return p.token.kind == startTagToken && p.token.tag == tag }
func (p *parser) isEndTag(tag Tag) bool   { return p.token.kind == endTagToken && p.token.tag == tag }

// https://html.spec.whatwg.org/multipage/parsing.html#the-before-html-insertion-mode
func (p *parser) beforeHTML() bool {
	if p.skipPrelude(nil) {
		return done
	}
	p.mode = beforeHead
	if p.isStartTag(HTML) {
		p.insertElement()
		return done
	}
	p.insertImplied(HTML)
	return reprocess
}

// https://html.spec.whatwg.org/multipage/parsing.html#the-before-head-insertion-mode
func (p *parser) beforeHead() bool {
	switch {
	case p.skipPrelude(nil):
		return done
	case p.isStartTag(HTML):
		return p.inBody()
	case p.isStartTag(Head):
		p.head = p.insertElement()
		p.mode = inHead
		return done
	}
	p.head = p.insertImplied(Head)
	return p.reprocessIn(inHead)
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead
func (p *parser) inHead() bool {
	switch {
	case p.token.kind == startTagToken && p.headStartTag():
	case p.isEndTag(Template):
		p.closeTemplate()
	case p.skipPrelude((*parser).insertText), p.isStartTag(Head):
	case p.isStartTag(HTML):
		return p.inBody()
	case p.isStartTag(Noscript):
		p.insertElement()
		p.mode = inHeadNoscript
	default:
		p.pop()
		p.mode = afterHead
		return p.isEndTag(Head)
	}
	return done
}

// headStartTag handles the current start tag if it is a [headTag], and reports whether it was.
func (p *parser) headStartTag() bool {
	if !p.token.tag.isHeadTag() {
		return false
	}
	switch p.token.tag {
	case Title:
		p.tree.hasTitle = true
		p.hasTitle = p.hasTitle || p.open.top.tag == Head
		p.insertRawText(withReferences)
	case Noframes, Script, Style:
		p.insertRawText(0)
	case Template:
		p.insertElement()
		p.pushMarker()
		p.framesetOK = false
		p.mode = inTemplate
		p.templateModes = append(p.templateModes, inTemplate)
	default:
		p.tree.noteElement(p.insertVoid())
	}
	return true
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inheadnoscript
func (p *parser) inHeadNoscript() bool {
	switch p.token.kind {
	case startTagToken:
		switch p.token.tag {
		case HTML:
			return p.inBody()
		case Basefont, Bgsound, Link, Meta, Noframes, Style:
			return p.headStartTag()
		case Head, Noscript:
			return done
		}
	case endTagToken:
		if p.token.tag != Noscript && p.token.tag != Br {
			return done
		}
	default:
		if p.skipPrelude((*parser).insertText) {
			return done
		}
	}
	p.pop()
	p.mode = inHead
	return p.isEndTag(Noscript)
}

// https://html.spec.whatwg.org/multipage/parsing.html#the-after-head-insertion-mode
func (p *parser) afterHead() bool {
	switch {
	case p.skipPrelude((*parser).insertText), p.token.tag == Head:
	case p.isStartTag(HTML):
		return p.inBody()
	case p.isStartTag(Body):
		p.insertElement()
		p.framesetOK = false
		p.mode = inBody
	case p.isStartTag(Frameset):
		p.insertElement()
		p.mode = inFrameset
	case p.token.kind == startTagToken && p.token.tag.isHeadTag():
		p.disordered = true
		p.push(p.head, Head, htmlSlot(Head), Head.category())
		p.headStartTag()
		p.removeFromStack(p.head)
	default:
		p.insertImplied(Body)
		return p.reprocessIn(inBody)
	}
	return done
}
