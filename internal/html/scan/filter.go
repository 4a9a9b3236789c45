package scan

// A filter passes over a text and gives candidates: offsets whose three bytes, a gram, may be from a word.
// The gram's probes then say which words to compare. Each place of a word is found by exactly one probe.
type filter struct {
	words  []string
	tables tables // for the vector code
	step   int    // the portable code looks at one gram in so many, so each word has probes for so many in a row

	firstProbe [1 << gramBits]uint8 // by a gram's slot
	probes     []probe              // probe 0 ends each chain
	reach      int                  // the largest offset of a probe
}

// A probe says that a word has a gram at an offset.
type probe struct {
	head   head
	offset int32
	word   uint8
	isLong bool // the word has more than its head
	next   uint8
}

// A head is up to eight bytes from the start of a word, which one comparison finds in any letter case.
type head struct{ text, caseBits, mask uint64 }

func headOf(word string) (h head) {
	for i := range min(len(word), 8) {
		h.text |= uint64(word[i]) << (8 * i)
		h.mask |= 0xFF << (8 * i)
		if 'a' <= word[i] && word[i] <= 'z' {
			h.caseBits |= caseBit << (8 * i)
		}
	}
	return h
}

func (h *head) matches(text uint64) bool { return (text|h.caseBits)&h.mask == h.text }

const (
	gram     = 3
	gramBits = 14
	longStep = 3 // the step if every word is long enough
)

func newFilter(words []string) *filter {
	f := &filter{words: words, step: 1, probes: make([]probe, 1, 1+len(words))}
	if useVector {
		plan := planFilter(words)
		f.tables = plan.tables(words)
		for i, place := range plan.places {
			f.addProbe(i, place.window)
		}
		return f
	}
	f.step = longStep
	for _, word := range words {
		if len(word) < gram+longStep-1 {
			f.step = 1
		}
	}
	for i, word := range words {
		first := rarestRun(word, f.step)
		for offset := range f.step {
			f.addProbe(i, first+offset)
		}
	}
	return f
}

func (f *filter) addProbe(word, offset int) {
	text := f.words[word]
	first := &f.firstProbe[slot(uint32(headOf(text[offset:]).text))]
	f.probes = append(f.probes, probe{headOf(text), int32(offset), uint8(word), len(text) > 8, *first})
	*first = uint8(len(f.probes) - 1)
	f.reach = max(f.reach, offset)
}

// rarestRun returns where a word has so many grams in a row that pages have least often.
func rarestRun(word string, grams int) (first int) {
	least := float32(grams + 1)
	for from := range len(word) - gram - grams + 2 {
		var rate float32
		for at := from; at < from+grams; at++ {
			rate += share(word[at]) * share(word[at+1]) * share(word[at+2])
		}
		if rate < least {
			first, least = from, rate
		}
	}
	return first
}

// slot hashes the first three of four bytes, whatever their case. The multiplier's
// last byte is zero, which drops the fourth; the others are the golden ratio's.
func slot(four uint32) uint32 { return (four | 0x202020) * 0x9E377900 >> (32 - gramBits) }
