package html

import (
	"math"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Most elements of a page end before anything wanted starts. If such an element is well nested, and none of its tags
// closes or reopens another, then the parser is in the same state after it as before, and need never see it.
//
// So the skimmer runs ahead with a small stack of its own and makes no nodes. It gives up at the first tag that is
// wanted or that it cannot vouch for. The parser then reads the start tags that are still open, and goes on from there.

type skimmer struct {
	open  [skimDepth]skimmedElement // 0 stands for the parser's current node
	depth int

	listed   []int32 // the tags ahead
	starts   scan.Starts
	openings *openingTable
	words    wordsAhead

	debt    int  // by how many bytes the recent tries have cost more than they gained
	skimmed bool // the tree lacks something
}

const (
	skimDepth       = 64
	shortestSkimmed = 4 << 10 // a shorter page does not repay the asking
)

type skimmedElement struct {
	inside surroundings
	start  int32 // of its tag
}

const never = math.MaxInt

// startSkimming begins a page.
func (p *parser) startSkimming() {
	s := &p.tree.skimmer
	s.listed = nil
	s.words.reset()
	s.debt = 0
	s.skimmed = false
	// Nodes take two bytes each or more, so skimming lets no page slip under their limit.
	mayPassLimit := len(p.src)/2 >= p.maxNodes
	if p.horizon.Census == nil || p.xhtml || len(p.src) < shortestSkimmed || mayPassLimit {
		p.nextSkim = never
		return
	}
	s.openings = openings()
}

// skim passes over what nobody wants, and reports whether it moved. It also says when to try again.
func (p *parser) skim() bool {
	s := &p.tree.skimmer
	from := p.pos
	if !p.maySkim() {
		const shortWait = 128
		p.nextSkim = from + shortWait + s.wait()
		return false
	}
	s.depth = 0
	s.open[0].inside = p.surroundings()
	for p.skimListed(); p.skimToken(); {
		p.skimListed()
	}
	s.account(p.pos - from)
	p.nextSkim = p.pos + 1 + s.wait()
	if p.pos == from {
		return false
	}
	p.reopenSkimmed()
	s.skimmed = true
	p.tree.gaps = append(p.tree.gaps, Range{int32(from), int32(p.pos)})
	return true
}

// account sets what a try cost against the bytes that it gained.
func (s *skimmer) account(gained int) {
	const tryCost, mostDebt = 96, 32 << 10
	s.debt = min(max(s.debt+s.debt/8+tryCost-2*gained, 0), mostDebt)
}

// wait returns how many bytes the parser is to read by itself. On a page that is dense with items, tries soon grow rare.
func (s *skimmer) wait() int {
	const freeDebt = 512
	return max(s.debt-freeDebt, 0)
}

// maySkim reports whether text would change nothing but the tree, and nobody wants what goes into the current node.
func (p *parser) maySkim() bool {
	const mostFormatting = 16
	followsBodyRules := (p.mode == inBody || p.mode == inCell) && !p.open.top.is(foreign)
	hasRoom := len(p.open.elements)+skimDepth < p.maxDepth
	if !followsBodyRules || p.framesetOK || p.hasMarkers || !hasRoom || len(p.formatting) > mostFormatting {
		return false
	}
	return !p.mustReopenFormatting() && p.isAllUnwanted()
}

// An answer is what the horizon said of an open element.
type answer uint8

const (
	unasked answer = iota
	wanted
	unwanted
)

// isAllUnwanted reports whether nobody wants the content of any open element. It asks about each only once.
func (p *parser) isAllUnwanted() bool {
	open := p.open.elements
	known := len(open) - 1
	for known > 0 && open[known].content == unasked {
		known--
	}
	for place := known + 1; place < len(open); place++ {
		open[place].content = unwanted
		if open[place-1].content == wanted || p.wantsContent(open[place].node) {
			open[place].content = wanted
		}
	}
	return p.open.top.content != wanted
}

// reopenSkimmed gives the parser the start tags that the skimmer left open.
// It goes back to an svg element, or to content that is wanted after all, and leaves the rest to the parser.
func (p *parser) reopenSkimmed() {
	s := &p.tree.skimmer
	end := p.pos
	for _, element := range s.open[1 : s.depth+1] {
		p.pos = int(element.start)
		if element.inside&inSVG != 0 {
			return
		}
		p.readStartTag()
		if !p.isAllUnwanted() {
			return
		}
	}
	p.pos = end
}

// keepContentOf is for an element that leaves the stack while content can still go into it.
func (p *parser) keepContentOf(node NodeID) {
	if p.nextSkim != never && p.wantsContent(node) {
		p.nextSkim = never
	}
}

// lostContent reports whether a late tag has made the content of the html or body element wanted after a skim.
func (p *parser) lostContent() bool {
	if !p.tree.skimmer.skimmed {
		return false
	}
	return slices.ContainsFunc(p.gainedAttributes[:], p.wantsContent)
}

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
	if s.depth == skimDepth-1 || !p.readTag(startTagToken, start+len("<")) || s.words.first(p, start, p.pos) < p.pos {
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
