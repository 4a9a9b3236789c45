package html

import (
	"encoding/binary"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// The skimmer takes most tags by their first bytes alone, since [scan.Starts.List] vouches for the rest.

// An opening is the start of a tag after its "<", up to and with the byte that ends the name, as in "div " and "/div>".
type opening struct {
	rest  uint64
	first byte
}

// openingAt cuts a longer opening short, and so makes one that has no rule.
func openingAt(tag []byte) opening {
	word := binary.LittleEndian.Uint64(tag[2:10])
	ends := scan.Below(word, ' '+1) | scan.Equal(word, '>')
	return opening{word & (ends ^ (ends - 1)), tag[1]}
}

const (
	openingSlotBits   = 12
	openingMultiplier = 0x0326324DFB695FFB // which leaves the common tags a slot each
)

func (o opening) slot() uint64 {
	return (o.rest<<8 + uint64(o.first)) * openingMultiplier >> (64 - openingSlotBits)
}

// An openingTable holds the rules of the usual ways to write each known tag. Of two with one slot, the first stays.
type openingTable struct {
	places [1 << openingSlotBits]uint16
	rules  []openingRule // the first is no tag's
}

type openingRule struct {
	opening
	skimRule
}

var openings = sync.OnceValue(func() *openingTable {
	table := &openingTable{rules: make([]openingRule, 1, 4*knownTags)}
	table.rules[0].skimRule = neverRule
	for _, form := range [][2]string{{"</", ">"}, {"<", " "}, {"<", ">"}, {"<", "/>"}, {"<", "\n"}} {
		for tag := noTag + 1; tag < knownTags; tag++ {
			rule := startRule(tag)
			rule.adds |= asInnermost(tag)
			if form[0] == "</" {
				rule = endRule(tag)
			}
			if !rule.needsWholeTag && rule.conflicts&anywhere == 0 {
				table.add(form[0]+tags[tag].name+form[1], rule)
			}
		}
	}
	return table
})

func (t *openingTable) add(written string, rule skimRule) {
	var tag [10]byte
	fits := copy(tag[:], written) == len(written)
	o := openingAt(tag[:])
	if place := &t.places[o.slot()]; fits && *place == 0 {
		*place = uint16(len(t.rules))
		t.rules = append(t.rules, openingRule{o, rule})
	}
}

// skimListed takes tags for as long as they are listed and their openings have rules that allow it.
func (p *parser) skimListed() {
	s := &p.tree.skimmer
	for len(s.listed) > 0 && int(s.listed[0]) < p.pos {
		s.listed = s.listed[1:]
	}
	for {
		if len(s.listed) < 2 {
			s.listed = s.starts.List(p.src, p.pos)
		}
		if len(s.listed) < 2 {
			return
		}
		last := len(s.listed) - 1
		stop := min(p.nextWanted(p.pos, int(s.listed[last])), p.horizon.Offset)
		taken := s.takeByOpening(p.src, s.listed, int32(stop))
		s.listed = s.listed[taken:]
		p.pos = int(s.listed[0])
		if taken < last {
			return
		}
	}
}

// takeByOpening returns how many of the tags it could take. Each ends before the next, which must start by the stop.
// Which kind of tag comes next is hard to predict, so only failure is a branch.
func (s *skimmer) takeByOpening(src []byte, starts []int32, stop int32) (taken int) {
	table := s.openings
	depth := uint(s.depth)
	for ; taken+1 < len(starts) && starts[taken+1] <= stop && depth < skimDepth-1; taken++ {
		at := int(starts[taken])
		o := openingAt(src[at : at+10])
		rule := &table.rules[table.places[o.slot()]]
		around := s.open[depth].inside
		if rule.opening != o || !rule.allows(around) {
			break
		}
		s.open[depth+1] = skimmedElement{rule.inside(around), int32(at)}
		depth += uint(rule.step)
	}
	s.depth = int(depth)
	return taken
}
