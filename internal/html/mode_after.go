package html

// The insertion modes after the body, and those for frames.

// afterBody serves "after body" and "after after body", which differ in where a comment goes.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody
func (p *parser) afterBody() bool {
	switch kind := p.token.kind; {
	case kind == textToken && p.textIsOnly(spaces), kind == doctypeToken, kind == eofToken, p.isStartTag(HTML):
		return p.inBody()
	case kind == commentToken && p.mode == afterBody:
		p.insertLateComment(p.open.elements[1].node)
	case kind == commentToken:
		p.insertLateComment(Root)
	case p.isEndTag(HTML) && p.mode == afterBody:
		p.mode = afterAfterBody
	default:
		return p.reprocessIn(inBody)
	}
	return done
}

// inFrameset serves "in frameset", "after frameset" and "after after frameset".
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inframeset
func (p *parser) inFrameset() bool {
	switch kind := p.token.kind; {
	case kind == textToken && p.mode == afterAfterFrameset:
		p.takeAllSpace((*parser).inBodyText)
	case kind == textToken:
		p.takeAllSpace((*parser).insertText)
	case kind == commentToken && p.mode == afterAfterFrameset:
		p.insertLateComment(Root)
	case kind == commentToken, p.isStartTag(HTML), p.isStartTag(Noframes):
		return p.inBody()
	case p.mode == afterFrameset && p.isEndTag(HTML):
		p.mode = afterAfterFrameset
	case p.mode != inFrameset:
	case p.isStartTag(Frameset):
		p.insertElement()
	case p.isStartTag(Frame):
		p.insertVoid()
	case p.isEndTag(Frameset):
		p.pop()
		if p.open.top.tag != Frameset {
			p.mode = afterFrameset
		}
	}
	return done
}
