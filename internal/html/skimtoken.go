package html

import "slices"

// What the skimmer cannot take from a list, it reads with the tokenizer.

// skimToken takes any text and the token after it, and reports whether it could. If not, it stays before that token.
func (p *parser) skimToken() bool {
	src := p.src
	at := p.pos
	for at < len(src) && (src[at] != '<' || !startsMarkup(src, at)) {
		at = indexNear(src, at+1, '<')
	}
	p.pos = at
	if at >= p.horizon.Offset {
		return false
	}
	taken := false
	switch {
	case isLetter(src[at+1]):
		taken = p.skimStartTag()
	case src[at+1] == '/' && isLetter(src[at+2]):
		taken = p.skimEndTag()
	case hasPrefix(src[at:], "<!--"):
		_, p.pos = commentEnd(src, at+len("<!--"))
		taken = true
	}
	if !taken {
		p.pos = at
	}
	return taken
}

func (p *parser) skimStartTag() bool {
	s := &p.tree.skimmer
	start := p.pos
	if s.depth == skimDepth-1 || !p.readTag(startTagToken, start+len("<")) || p.nextWanted(start, p.pos) < p.pos {
		return false
	}
	tag := p.token.tag
	around := s.open[s.depth].inside
	rule := &startRules[min(tag, knownTags)]
	if around&inSVG != 0 {
		rule = startRuleInSVG(tag)
	}
	switch {
	case !rule.allows(around):
		return false
	case rule.hasRawText:
		end := rawTextEnd(p.src, p.pos, tag)
		return end < len(p.src) && p.readTag(endTagToken, end+len("</"))
	case (tag == SVG || rule == &svgLabelRule) && p.selfClosing():
		return true
	}
	s.open[s.depth+1] = skimmedElement{rule.inside(around) | asInnermost(tag), int32(start)}
	s.depth += int(rule.step)
	return true
}

func (p *parser) skimEndTag() bool {
	s := &p.tree.skimmer
	if s.depth == 0 || !p.readTag(endTagToken, p.pos+len("</")) {
		return false
	}
	tag := p.token.tag
	around := s.open[s.depth].inside
	if around&innermost == asInnermost(tag) {
		s.depth--
		return true
	}
	return drawingRule.allows(around) && p.closesNothingOutside(tag)
}

// closesNothingOutside reports whether HTML's rules would ignore an end tag that matches nothing in its svg element.
func (p *parser) closesNothingOutside(tag Tag) bool {
	hasOwnRules := tag < knownTags && tag.category()&drawing == 0 && tag != Style
	if hasOwnRules || p.open.has(tag) {
		return false
	}
	s := &p.tree.skimmer
	return !slices.ContainsFunc(s.open[1:s.depth], func(e skimmedElement) bool {
		return e.inside&innermost == asInnermost(tag)
	})
}
