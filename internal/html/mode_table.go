package html

// The insertion modes inside a table.

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable
func (p *parser) inTable() bool {
	switch p.token.kind {
	case textToken:
		// A token is a whole run of text, so "in table text" has nothing to collect.
		if top := p.open.top; (top.is(tablePart) || top.tag == Template) && p.textIsOnly(spaces|nuls) {
			if !p.textIsOnly(nuls) {
				p.token.flags |= withoutNUL
				p.insertText()
			}
			return done
		}
	case startTagToken:
		return p.inTableStartTag()
	case endTagToken:
		switch p.token.tag {
		case Table:
			p.closeTable()
			return done
		case Body, Caption, Col, Colgroup, HTML, Tbody, Td, Tfoot, Th, Thead, Tr:
			return done
		case Template:
			return p.inBody()
		}
	default:
		return p.inBody()
	}
	return p.inBodyFostered()
}

func (p *parser) inTableStartTag() bool {
	switch p.token.tag {
	case Caption:
		p.clearToContext(Table)
		p.pushMarker()
		p.insertElement()
		p.mode = inCaption
	case Colgroup, Col:
		p.clearToContext(Table)
		return p.enterTablePart(Colgroup, p.token.tag == Col, inColumnGroup)
	case Tbody, Tfoot, Thead, Td, Th, Tr:
		p.clearToContext(Table)
		return p.enterTablePart(Tbody, p.token.tag == Td || p.token.tag == Th || p.token.tag == Tr, inTableBody)
	case Table:
		return !p.closeTable()
	case Style, Script, Template:
		p.headStartTag()
	case Input:
		if !p.isHiddenInput() {
			return p.inBodyFostered()
		}
		p.insertVoid()
	case Form:
		if p.form == Root && !p.open.has(Template) {
			p.form = p.insertVoid()
		}
	default:
		return p.inBodyFostered()
	}
	return done
}

func (p *parser) inBodyFostered() bool {
	p.fostering = true
	finished := p.inBody()
	p.fostering = false
	return finished
}

// enterTablePart opens the current token's element, or if that needs a parent, the implied one.
func (p *parser) enterTablePart(parent Tag, implied bool, next mode) bool {
	p.mode = next
	if implied {
		p.insertImplied(parent)
		return reprocess
	}
	p.insertElement()
	return done
}

// clearToContext closes all within the innermost of these elements, a template or the root.
func (p *parser) clearToContext(tags ...Tag) {
	p.popTo(max(1, p.open.innermost(tags...), p.open.find(Template)) + 1)
}

// closeInTable closes the innermost of these elements if it is in table scope, and moves to the next mode.
func (p *parser) closeInTable(next mode, tags ...Tag) bool {
	if !p.open.inTableScope(tags...) {
		return false
	}
	p.popTo(p.open.innermost(tags...))
	if p.mode == inCell || p.mode == inCaption {
		p.clearToMarker()
	}
	p.mode = next
	return true
}

func (p *parser) closeTable() bool {
	closed := p.closeInTable(inTable, Table)
	if closed {
		p.resetMode()
	}
	return closed
}

// isTableStructure reports whether a tag belongs only to the inside of a table.
func isTableStructure(tag Tag) bool {
	switch tag {
	case Caption, Col, Colgroup, Tbody, Td, Tfoot, Th, Thead, Tr:
		return true
	}
	return false
}

// endsTablePart reports whether the current token is the start tag of a part of
// a table, or the end tag of a table or of a part that is open in it.
func (p *parser) endsTablePart() bool {
	switch tag := p.token.tag; p.token.kind {
	case startTagToken:
		return isTableStructure(tag)
	case endTagToken:
		return tag == Table || isTableStructure(tag) && p.open.inTableScope(tag)
	}
	return false
}

// In the modes below, the end tags that the standard lists to be ignored either
// reach inTable, which ignores them, or inBody, where a cell or caption stops them.

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incaption
func (p *parser) inCaption() bool {
	if p.endsTablePart() {
		return !p.closeInTable(inTable, Caption) || p.isEndTag(Caption)
	}
	return p.inBody()
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incolgroup
func (p *parser) inColumnGroup() bool {
	switch kind := p.token.kind; {
	case kind == textToken && p.open.top.tag != Colgroup:
		p.takeAllSpace((*parser).insertText)
	case kind == textToken && p.takeText(spaces, (*parser).insertText), p.isEndTag(Col):
	case kind == commentToken, kind == doctypeToken, kind == eofToken, p.isStartTag(HTML), p.token.tag == Template:
		return p.inBody()
	case p.isStartTag(Col):
		p.insertVoid()
	case p.open.top.tag == Colgroup:
		p.pop()
		p.mode = inTable
		return p.isEndTag(Colgroup)
	}
	return done
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intbody
func (p *parser) inTableBody() bool {
	switch {
	case p.isStartTag(Tr), p.isStartTag(Td), p.isStartTag(Th):
		p.clearToContext(Tbody, Tfoot, Thead)
		return p.enterTablePart(Tr, p.token.tag != Tr, inRow)
	case p.endsTablePart():
		return !p.closeInTable(inTable, Tbody, Tfoot, Thead) || p.token.kind == endTagToken && p.token.tag != Table
	}
	return p.inTable()
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intr
func (p *parser) inRow() bool {
	switch {
	case p.isStartTag(Td), p.isStartTag(Th):
		p.clearToContext(Tr)
		p.insertElement()
		p.pushMarker()
		p.mode = inCell
		return done
	case p.endsTablePart():
		return !p.closeInTable(inTableBody, Tr) || p.isEndTag(Tr)
	}
	return p.inTable()
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intd
func (p *parser) inCell() bool {
	switch {
	case !p.endsTablePart():
		return p.inBody()
	case p.isEndTag(Table) && !p.open.inTableScope(Table):
		return done
	}
	return !p.closeInTable(inRow, Td, Th) || p.isEndTag(Td) || p.isEndTag(Th)
}
