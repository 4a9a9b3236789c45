package scan

import (
	"math"
	"math/bits"
)

// A hit is a word in a text.
type hit struct {
	at   int32
	word uint8
}

// stretch is the most bytes that are filtered at once. They are still in the nearest cache for the comparisons.
const stretch = 8 * PartSize

// appendHits appends the words whose candidates are in src[from:to], and maybe a few more. That is a stretch at most,
// with a tally for each part. It keeps the hits in order of their starts.
func (f *filter) appendHits(hits []hit, src []byte, from, to int, tallies []Tally) []hit {
	var masks [stretch / block]uint64
	f.markCandidates(src, from, masks[:(to-from+block-1)/block], tallies)
	for busyBlocks := busy(&masks); busyBlocks != 0; busyBlocks &= busyBlocks - 1 {
		i := bits.TrailingZeros64(busyBlocks) % len(masks)
		for mask := masks[i]; mask != 0; mask &= mask - 1 {
			at := from + i*block + bits.TrailingZeros64(mask)
			for next := f.firstProbe[slot(uint32(WordAt(src, at)))]; next != 0; next = f.probes[next].next {
				probe := &f.probes[next]
				start := at - int(probe.offset)
				if start < 0 || !probe.head.matches(WordAt(src, start)) {
					continue
				}
				if !probe.isLong || HasPrefixFold(src[start+8:], f.words[probe.word][8:]) {
					hits = insertHit(hits, hit{int32(start), probe.word})
				}
			}
		}
	}
	return hits
}

// busy returns a bit for each mask that has any. That spares a branch for each block, which is hard to predict.
func busy(masks *[stretch / block]uint64) (blocks uint64) {
	push := func(mask uint64) {
		_, hasAny := bits.Add64(mask, math.MaxUint64, 0)
		blocks, _ = bits.Add64(blocks, blocks, hasAny)
	}
	for i := len(masks) - 4; i >= 0; i -= 4 {
		push(masks[i+3])
		push(masks[i+2])
		push(masks[i+1])
		push(masks[i])
	}
	return blocks
}

// insertHit moves a hit back past a few at most, since a word's candidate is inside it.
func insertHit(hits []hit, h hit) []hit {
	hits = append(hits, h)
	for i := len(hits) - 1; i > 0 && hits[i-1].at > h.at; i-- {
		hits[i], hits[i-1] = hits[i-1], h
	}
	return hits
}
