package html

import "slices"

// The skimmer may run only up to the next wanted tag, and where nobody wants the content, now or after any later tag.

// nextWanted is [Horizon.NextWanted], but may return more than to. It searches little further than it is asked to,
// which spares it long scripts. It is never asked about what comes before an earlier question's start.
func (p *parser) nextWanted(from, to int) int {
	const shortestSearch = 1024 // that repays starting one
	s := &p.tree.skimmer
	if s.searched < from {
		s.searched, s.isFound = from, false
	}
	if !s.isFound && s.searched < to {
		end := min(max(to, s.searched+shortestSearch), len(p.src))
		s.searched = p.horizon.NextWanted(s.searched, end)
		s.isFound = s.searched < end
	}
	return s.searched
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
