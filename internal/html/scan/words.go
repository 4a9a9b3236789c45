package scan

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// Words searches backwards for any of up to 64 words, in any ASCII letter case.
// It is safe to use from many goroutines.
//
// A filter passes over the text and gives candidates: offsets whose three bytes,
// a gram, may be from a word. The gram's probes then say which words to compare.
// The vector filter is [halves]. The portable one looks up grams directly.
type Words struct {
	words  []string
	halves halves
	coarse bool // the low halves of bytes are filter enough

	firstProbe [1 << gramBits]uint8 // by a gram's slot
	probes     []probe              // probe 0 ends each chain
	step       int                  // each word has probes for this many grams in a row
	reach      int                  // the largest offset of a probe
}

// A probe says that a word has a gram at an offset.
type probe struct {
	head   head
	offset int
	word   uint8
	next   uint8
}

// A head is up to eight bytes from the start of a word. It settles most candidates with one comparison.
type head struct{ folded, mask uint64 }

func headOf(word string) (h head) {
	for i := range min(len(word), 8) {
		h.folded |= uint64(word[i]&^caseBit) << (8 * i)
		h.mask |= 0xFF &^ caseBit << (8 * i)
	}
	return h
}

func (h head) mayBe(text uint64) bool { return text&h.mask == h.folded }

// MostWords is how many one search can be for.
const MostWords = 64

const (
	gram     = 3
	gramBits = 14
	longStep = 3  // the step if every word is long enough
	stretch  = 48 // the bytes that the portable filter takes at once
)

// NewWords prepares a search for words of three or more ASCII characters, in lower case.
// Those of five or more are quicker to find.
func NewWords(words ...string) *Words {
	if len(words) > MostWords {
		panic("scan: too many words")
	}
	w := &Words{words: words, step: longStep, probes: make([]probe, 1, 1+longStep*len(words))}
	for _, word := range words {
		if len(word) < gram || ASCIILength([]byte(word)) < len(word) || word != strings.ToLower(word) {
			panic(fmt.Sprintf("scan: cannot search for %q", word))
		}
		if len(word) < gram+longStep-1 {
			w.step = 1
		}
	}
	plan := planFilter(words)
	w.halves, w.coarse = plan.halves(), plan.coarse
	for i, word := range words {
		first := w.rarestRun(word, plan.windows[i])
		for offset := first; offset < first+w.step; offset++ {
			slot := &w.firstProbe[slotAt([]byte(word), offset)]
			w.probes = append(w.probes, probe{head: headOf(word), offset: offset, word: uint8(i), next: *slot})
			*slot = uint8(len(w.probes) - 1)
			w.reach = max(w.reach, offset)
		}
	}
	return w
}

// rarestRun returns where a word's probes start. One of them is at its window, for the vector filter's sake.
func (w *Words) rarestRun(word string, window int) (first int) {
	least := float32(longStep + 1)
	for from := max(window-w.step+1, 0); from <= min(window, len(word)-gram-w.step+1); from++ {
		var rate float32
		for at := from; at < from+w.step; at++ {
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

func slotAt(src []byte, at int) uint32 {
	return slot(uint32(src[at]) | uint32(src[at+1])<<8 | uint32(src[at+2])<<16)
}

// In reports whether src holds any of the words.
func (w *Words) In(src []byte) bool {
	word, _ := w.Last(src)
	return word >= 0
}

// Last returns the index of the word that starts last in src, and where it starts, or -1 and -1.
// Of words that start at one place, it gives the first in the list.
func (w *Words) Last(src []byte) (word, at int) { return w.LastBetween(src, 0, len(src)) }

// Backward yields the index and the start of every word in src, from the last to the first.
func (w *Words) Backward(src []byte) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		for first, at := w.Last(src); first >= 0; first, at = w.LastBetween(src, 0, at) {
			for i, word := range w.words[first:] {
				if word[0] == Lower(src[at]) && HasPrefixFold(src[at:], word) && !yield(first+i, at) {
					return
				}
			}
		}
	}
}

// BackwardBetween yields what [Words.LastBetween] finds in a part of src, from the last place to the first.
func (w *Words) BackwardBetween(src []byte, from, end int) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		word, at := w.LastBetween(src, from, end)
		for word >= 0 && yield(word, at) {
			word, at = w.LastBetween(src, from, at)
		}
	}
}

// LastBetween is [Words.Last] for the words that start at from or later, and before end. They may run past it.
func (w *Words) LastBetween(src []byte, from, end int) (word, at int) {
	// The filter takes whole blocks, so it is shown enough of what comes before to finish its last.
	shown := max(from-(block-1), 0)
	s := search{Words: w, src: src[shown:], end: end - shown, word: -1, start: from - shown - 1}
	last := s.lastMatch()
	if last < 0 {
		return -1, -1
	}
	// A word that starts inside the one found may have its probes further to the left.
	for at := last - 1; at > s.start; at-- {
		s.try(at)
	}
	s.try(s.start)
	return s.word, shown + s.start
}

// A search holds the best hit so far of one call.
type search struct {
	*Words
	src         []byte
	end         int
	word, start int
}

// lastMatch returns the last candidate that is a hit, or -1.
func (s *search) lastMatch() int {
	at := min(s.end+s.reach, len(s.src)-gram+1)
	// The filters read four bytes, which the last gram of src does not have.
	if at > 0 && at+gram > len(s.src) {
		at--
		if s.try(at) {
			return at
		}
	}
	for at >= block {
		var candidates uint64
		switch {
		case !useVector:
			at, candidates = s.lastByGrams(s.src, at)
		case s.coarse:
			at, candidates = lastByLowHalves(s.src, at, &s.halves)
		default:
			at, candidates = lastByAllHalves(s.src, at, &s.halves)
		}
		for candidates != 0 {
			last := bits.Len64(candidates) - 1
			if s.try(at + last) {
				return at + last
			}
			candidates &^= 1 << last
		}
	}
	for at--; at > s.start; at-- {
		if s.try(at) {
			return at
		}
	}
	return -1
}

// try compares the words that may have a gram at an offset, and reports whether one is a better hit.
func (s *search) try(at int) (better bool) {
	for i := s.firstProbe[slotAt(s.src, at)]; i != 0; i = s.probes[i].next {
		probe := &s.probes[i]
		word, start := int(probe.word), at-probe.offset
		if start >= 0 && start+8 <= len(s.src) && !probe.head.mayBe(Word(s.src[start:])) {
			continue
		}
		wanted := start < s.end && (start > s.start || start == s.start && word < s.word)
		if wanted && HasPrefixFold(s.src[start:], s.words[word]) {
			s.word, s.start = word, start
			better = true
		}
	}
	return better
}

// lastByGrams is the portable filter. It returns the last stretch before end that has
// candidates, with a bit for each. If there is none, at is where it stopped, within the first block.
func (w *Words) lastByGrams(src []byte, end int) (at int, candidates uint64) {
	for at = end; at >= block && candidates == 0; {
		at -= stretch
		for phase := 0; phase < longStep; phase += w.step {
			text := (*[stretch + 1]byte)(src[at+phase:])
			// Written out, this takes one branch and no bounds check for sixteen grams.
			probes := w.at(text, 0) | w.at(text, 3) | w.at(text, 6) | w.at(text, 9) |
				w.at(text, 12) | w.at(text, 15) | w.at(text, 18) | w.at(text, 21) |
				w.at(text, 24) | w.at(text, 27) | w.at(text, 30) | w.at(text, 33) |
				w.at(text, 36) | w.at(text, 39) | w.at(text, 42) | w.at(text, 45)
			if probes != 0 {
				candidates |= w.candidatesIn(text) << phase
			}
		}
	}
	return at, candidates
}

func (w *Words) candidatesIn(text *[stretch + 1]byte) (candidates uint64) {
	for i := 0; i <= stretch-longStep; i += longStep {
		candidates |= uint64(min(w.at(text, i), 1)) << i
	}
	return candidates
}

// at returns the first probe of the gram at an offset.
func (w *Words) at(text *[stretch + 1]byte, offset int) uint8 {
	return w.firstProbe[slot(binary.LittleEndian.Uint32(text[offset:]))]
}
