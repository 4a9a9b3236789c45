package html

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate
func (p *parser) inTemplate() bool {
	switch p.token.kind {
	case startTagToken:
		if p.headStartTag() {
			return done
		}
		content := templateContentMode(p.token.tag)
		p.templateModes[len(p.templateModes)-1] = content
		return p.reprocessIn(content)
	case endTagToken:
		if p.token.tag == Template {
			p.closeTemplate()
		}
		return done
	case eofToken:
		p.closeTemplate()
		return reprocess
	}
	return p.inBody()
}

// templateContentMode returns the mode for a template whose first element has this tag.
func templateContentMode(first Tag) mode {
	switch first {
	case Caption, Colgroup, Tbody, Tfoot, Thead:
		return inTable
	case Col:
		return inColumnGroup
	case Tr:
		return inTableBody
	case Td, Th:
		return inRow
	}
	return inBody
}

func (p *parser) closeTemplate() {
	if p.open.has(Template) {
		p.popThrough(Template)
		p.clearToMarker()
		p.templateModes = p.templateModes[:len(p.templateModes)-1]
		p.resetMode()
	}
}
