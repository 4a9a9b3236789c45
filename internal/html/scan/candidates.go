package scan

import "encoding/binary"

// overread is how far past the end of its last part a filter reads.
const overread = 8

// markCandidates sets a bit for each in the blocks of src from an offset on, of which there is one for each mask.
// The vector code takes whole parts, so it needs room for their masks, and it also takes their tallies.
func (f *filter) markCandidates(src []byte, from int, masks []uint64, tallies []Tally) {
	whole := min(len(masks), (len(src)-from-overread)/PartSize*partBlocks)
	if whole > 0 {
		f.markInPlace(src[from:], from, masks[:whole], tallies)
	}
	for next := whole; next < len(masks); next += partBlocks {
		var padded [PartSize + overread]byte
		start := from + next*block
		copy(padded[:], src[start:])
		f.markInPlace(padded[:], start, masks[next:min(next+partBlocks, len(masks))], tallies[next/partBlocks:])
	}
}

func (f *filter) markInPlace(text []byte, offset int, masks []uint64, tallies []Tally) {
	if useVector {
		censusVector(text, &masks[0], &tallies[0], partsOf(len(masks)*block), &f.tables)
		return
	}
	// The portable filter takes the grams at every offset, or only those at multiples of the long step.
	for remainder := 0; remainder < longStep; remainder += f.step {
		f.markByGrams(text, masks, (longStep+remainder-offset%longStep)%longStep)
	}
}

// markByGrams takes every third gram of a text, from the first, the second or the third.
// It goes backwards, as the search that reads most does, so that the processor fetches the text ahead of it.
func (f *filter) markByGrams(src []byte, masks []uint64, phase int) {
	phase = (phase + (longStep-1)*(len(masks)-1)) % longStep // that of the last block
	for i := len(masks) - 1; i >= 0; i-- {
		text := (*grams)(src[i*block+phase:])
		// Written out, this takes one branch and no bounds check for a block.
		probes := f.at(text, 0) | f.at(text, 3) | f.at(text, 6) | f.at(text, 9) | f.at(text, 12) | f.at(text, 15) |
			f.at(text, 18) | f.at(text, 21) | f.at(text, 24) | f.at(text, 27) | f.at(text, 30) | f.at(text, 33) |
			f.at(text, 36) | f.at(text, 39) | f.at(text, 42) | f.at(text, 45) | f.at(text, 48) | f.at(text, 51) |
			f.at(text, 54) | f.at(text, 57) | f.at(text, 60) | f.at(text, 63)
		if probes != 0 {
			masks[i] |= f.candidatesIn(text) << phase
		}
		phase = previousPhase[phase]
	}
}

// previousPhase follows from a block being one more than a multiple of three.
var previousPhase = [longStep]int{1, 2, 0}

func (f *filter) candidatesIn(text *grams) (mask uint64) {
	for i := 0; i < block; i += longStep {
		mask |= uint64(min(f.at(text, i), 1)) << i
	}
	return mask
}

// grams holds four bytes from each offset of a block.
type grams [block + 3]byte

// at returns the first probe of the gram at an offset.
func (f *filter) at(text *grams, offset int) uint8 {
	return f.firstProbe[slot(binary.LittleEndian.Uint32(text[offset:]))]
}
