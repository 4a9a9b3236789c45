package selector

import (
	"bytes"
	"iter"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/internal/html"
)

// A level is an open element. Its sets hold the compounds up to which a selector has matched.
type level struct {
	end      html.NodeID
	own      set // at the element
	around   set // at it or an ancestor
	previous set // at its latest child
	earlier  set // at any child so far
	children int
	ofType   map[html.Tag]int // its children so far, if a selector counts them so
}

type matcher struct {
	tree    *html.Tree
	meter   *budget.Meter
	element xhtml.Node // the current one as cascadia takes it, once a compound has asked
	filled  html.NodeID
}

// Matches yields the elements that match, in tree order, until the meter stops.
func (s *Selector) Matches(tree *html.Tree, meter *budget.Meter) iter.Seq[html.NodeID] {
	return func(yield func(html.NodeID) bool) {
		m := matcher{tree: tree, meter: meter}
		countsTypes := s.countsTypes()
		open := []level{{end: html.NodeID(len(tree.Nodes))}}
		for id, node := range tree.Elements(html.Root) {
			for id >= open[len(open)-1].end {
				open = open[:len(open)-1]
			}
			parent := &open[len(open)-1]
			parent.count(node.Tag, countsTypes)
			own := m.matched(s, id, parent)
			parent.previous = own
			parent.earlier |= own
			open = append(open, level{end: node.End, own: own, around: own | parent.around})
			if own&s.last != 0 && !yield(id) {
				return
			}
			if meter.Err() != nil {
				return
			}
		}
	}
}

func (s *Selector) countsTypes() bool {
	for _, c := range s.compounds {
		for _, p := range c.positions {
			if p.ofType {
				return true
			}
		}
	}
	return false
}

func (l *level) count(child html.Tag, byType bool) {
	l.children++
	if !byType {
		return
	}
	if l.ofType == nil {
		l.ofType = map[html.Tag]int{}
	}
	l.ofType[child]++
}

// matched returns the compounds that an element passes, and whose combinator leads to a match of the one before.
func (m *matcher) matched(s *Selector, id html.NodeID, parent *level) (own set) {
	for i := range s.compounds {
		c := &s.compounds[i]
		isReached := c.combinator == 0 || parent.reachedBy(c.combinator)&(1<<(i-1)) != 0
		if isReached && m.isInPosition(c, id, parent) && m.passes(c, id) {
			own |= 1 << i
		}
	}
	return own
}

func (l *level) reachedBy(combinator byte) set {
	switch combinator {
	case '>':
		return l.own
	case '+':
		return l.previous
	case '~':
		return l.earlier
	}
	return l.around
}

func (m *matcher) isInPosition(c *compound, id html.NodeID, parent *level) bool {
	for _, p := range c.positions {
		holds := p.number == parent.children
		if p.ofType {
			holds = p.number == parent.ofType[m.tree.Nodes[id].Tag]
		} else if p.number < 0 {
			holds = m.isLastChild(id, parent)
		}
		if !holds {
			return false
		}
	}
	return true
}

func (m *matcher) isLastChild(id html.NodeID, parent *level) bool {
	for next := m.tree.Nodes[id].End; next < parent.end; next++ {
		if m.tree.Nodes[next].IsElement() {
			return false
		}
	}
	return true
}

func (m *matcher) passes(c *compound, id html.NodeID) bool {
	if c.test == nil {
		return true
	}
	hasOtherName := c.name != "" && c.name != m.tree.Name(id)
	if hasOtherName || !m.mayHave(c.words, id) {
		return false
	}
	if m.filled != id {
		m.filled = id
		m.element = xhtml.Node{Type: xhtml.ElementNode, Data: m.tree.Name(id), Attr: m.element.Attr[:0]}
		for _, a := range m.tree.Attributes(id) {
			m.element.Attr = append(m.element.Attr, xhtml.Attribute{Key: a.Name, Val: a.Value})
		}
	}
	return c.test.Match(&m.element)
}

// mayHave is false if an element's start tag lacks one of the words. That is sound because only a character
// reference could spell a word otherwise, and only html and body take attributes from other tags.
func (m *matcher) mayHave(words [][]byte, id html.NodeID) bool {
	node := &m.tree.Nodes[id]
	tag := m.tree.Source[node.Source.From:node.Source.To]
	if node.Flags&html.Cloned != 0 && !m.meter.Work(len(tag)) { // clones can repeat a long tag
		return false
	}
	for _, word := range words {
		if !bytes.Contains(tag, word) {
			return bytes.IndexByte(tag, '&') >= 0 || node.Is(html.HTML) || node.Is(html.Body)
		}
	}
	return true
}
