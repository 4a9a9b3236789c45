package html

import (
	"math"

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

	searched int  // no wanted tag is between the skimmer and this offset
	isFound  bool // a wanted tag may be at that offset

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
	s.searched, s.isFound = 0, false
	s.debt = 0
	s.skimmed = false
	// Nodes take two bytes each or more, so skimming lets no page slip under their limit.
	mayPassLimit := len(p.src)/2 >= p.maxNodes
	if p.horizon.NextWanted == nil || p.xhtml || len(p.src) < shortestSkimmed || mayPassLimit {
		p.nextSkim = never
		return
	}
	s.openings = openings()
}

// skim passes over what nobody wants, and reports whether it moved. It also says when to try again.
func (p *parser) skim() bool {
	s := &p.tree.skimmer
	from := p.pos
	p.askingCost = 0
	if !p.maySkim() {
		const shortWait = 128
		p.nextSkim = from + shortWait + p.skimWait()
		return false
	}
	s.depth = 0
	s.open[0].inside = p.surroundings()
	p.skimListed()
	for p.skimToken() {
		p.skimListed()
	}
	s.account(p.pos - from)
	p.nextSkim = p.pos + 1 + p.skimWait()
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

// skimWait returns how many bytes the parser is to read by itself, so that tries grow rare on a page dense with items.
// It also grows with the cost of asking about clones of a long tag, which keeps the whole linear.
func (p *parser) skimWait() int {
	const freeDebt, freeAsking = 512, 4 << 10
	return max(p.tree.skimmer.debt-freeDebt, 0) + max(p.askingCost-freeAsking, 0)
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
