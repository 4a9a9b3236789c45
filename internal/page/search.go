package page

import (
	"math"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// searches remembers what each search of the tree found.
type searches struct {
	done     []search
	elements []html.NodeID // of them all
	offsets  []int32
	bySource []html.NodeID // every element, once [Page.ElementAt] needs them
}

type search struct {
	words    *scan.Words
	elements []html.NodeID
}

func (s *searches) reset() {
	s.done = s.done[:0]
	s.bySource = s.bySource[:0]
	s.elements = s.elements[:0]
}

// ElementsWith returns, in tree order, the elements whose start tags have one of the words, at a place that
// confirm accepts. It may give others. It spares a reader from looking at the attributes of every element.
func (p *Page) ElementsWith(words *scan.Words, confirm Confirm) []html.NodeID {
	s := &p.searches
	for _, earlier := range s.done {
		if earlier.words == words {
			return earlier.elements
		}
	}
	first := len(s.elements)
	s.offsets = p.appendOffsets(s.offsets[:0], words, confirm)
	if len(s.offsets) > 0 {
		s.offsets = append(s.offsets, math.MaxInt32)
		s.elements = p.appendHolders(s.elements, s.offsets)
	}
	s.done = append(s.done, search{words, s.elements[first:]})
	return s.elements[first:]
}

// appendOffsets appends where the words are in the tree's markup, in rising order.
func (p *Page) appendOffsets(offsets []int32, words *scan.Words, confirm Confirm) []int32 {
	for stretch := range p.Tree.Markup() {
		for _, at := range p.Census.Forward(words, p.Tree.Source, int(stretch.From), int(stretch.To)) {
			if confirm == nil || confirm(p.Tree.Source, at, p.Reading) {
				offsets = append(offsets, int32(at))
			}
		}
	}
	return offsets
}

// appendHolders appends the elements whose start tags hold any of the offsets, of which the last is past them all.
func (p *Page) appendHolders(elements []html.NodeID, offsets []int32) []html.NodeID {
	nodes := p.Tree.Nodes
	previous, next := int32(-1), offsets[0] // the offsets around the last node's start
	for id := html.Root + 1; int(id) < len(nodes); id = p.Tree.Next(id) {
		node := &nodes[id]
		if from := node.Source.From; from <= previous || next < from {
			place, _ := slices.BinarySearch(offsets, from)
			next = offsets[place]
			previous = -1
			if place > 0 {
				previous = offsets[place-1]
			}
		}
		if (next < node.Source.To || node.TakesLaterTags()) && node.IsElement() {
			elements = append(elements, id)
		}
	}
	return elements
}
