package scan

import "encoding/binary"

// overread is how far past the end of its last part a filter reads.
const overread = 8

// markCandidates sets a bit for each in the parts of src from an offset on, of which there is one for each tally.
// The vector code also takes those tallies.
func (f *filter) markCandidates(src []byte, from int, masks []uint64, tallies []Tally) {
	whole := min(len(tallies), (len(src)-from-overread)/PartSize)
	if whole > 0 {
		f.markWholeParts(src[from:], from, masks, tallies[:whole])
	}
	for part := whole; part < len(tallies); part++ {
		var padded [PartSize + overread]byte
		start := from + part*PartSize
		copy(padded[:], src[start:])
		f.markWholeParts(padded[:], start, masks[part*partBlocks:], tallies[part:part+1])
	}
}

func (f *filter) markWholeParts(text []byte, offset int, masks []uint64, tallies []Tally) {
	if useVector {
		censusVector(text, &masks[0], &tallies[0], len(tallies), &f.tables)
		return
	}
	for i := range len(tallies) * partBlocks {
		masks[i] = f.candidatesByGrams(text[i*block:], offset+i*block)
	}
}

// candidatesByGrams is the portable filter, for the block at an offset. It takes the grams at multiples of the step.
func (f *filter) candidatesByGrams(src []byte, offset int) (mask uint64) {
	for phase := (longStep - offset%longStep) % f.step; phase < longStep; phase += f.step {
		text := (*grams)(src[phase:])
		// Written out, this takes one branch and no bounds check for a block.
		probes := f.at(text, 0) | f.at(text, 3) | f.at(text, 6) | f.at(text, 9) | f.at(text, 12) | f.at(text, 15) |
			f.at(text, 18) | f.at(text, 21) | f.at(text, 24) | f.at(text, 27) | f.at(text, 30) | f.at(text, 33) |
			f.at(text, 36) | f.at(text, 39) | f.at(text, 42) | f.at(text, 45) | f.at(text, 48) | f.at(text, 51) |
			f.at(text, 54) | f.at(text, 57) | f.at(text, 60) | f.at(text, 63)
		for i := 0; probes != 0 && i < block; i += longStep {
			mask |= uint64(min(f.at(text, i), 1)) << (i + phase)
		}
	}
	return mask
}

// grams holds four bytes from each offset of a block.
type grams [block + 3]byte

// at returns the first probe of the gram at an offset.
func (f *filter) at(text *grams, offset int) uint8 {
	return f.firstProbe[slot(binary.LittleEndian.Uint32(text[offset:]))]
}
