package scan

// Words searches backwards for any of a few words, in any ASCII letter case.
type Words struct {
	words []string

	// The vector code looks up the low half of each of four bytes from a word's middle. A bit
	// that all four results share marks a candidate. Each table is there twice, for two lanes.
	nibbles [window][32]byte
	// The portable code looks at every third triple of bytes, of which each word has one.
	triples [1 << 15 / 8]byte
}

const (
	window   = 4
	shortest = 5
)

// NewWords prepares a search for words in lower case, each of at least five bytes.
func NewWords(words ...string) *Words {
	w := &Words{words: words}
	for i, word := range words {
		for at, c := range []byte(word[windowStart(word):][:window]) {
			w.nibbles[at][c&15] |= 1 << (i % 8)
			w.nibbles[at][c&15+16] |= 1 << (i % 8)
		}
		for at := range shortest - 2 {
			t := triple([]byte(word[windowStart(word)+at:]))
			w.triples[t/8] |= 1 << (t % 8)
		}
	}
	return w
}

func windowStart(word string) int { return (len(word) - shortest + 1) / 2 }

func triple(b []byte) uint16 { return uint16(b[2]&31)<<10 | uint16(b[1]&31)<<5 | uint16(b[0]&31) }

// Last returns the index of the last word that src holds and an offset inside it, or -1 and -1.
func (w *Words) Last(src []byte) (word, at int) { return w.LastBefore(src, len(src)) }

// LastBefore is [Words.Last] for what comes before an offset that either gave.
func (w *Words) LastBefore(src []byte, end int) (word, at int) {
	end = min(end, len(src)-shortest+1)
	for useAVX2 && end >= block {
		var found bool
		if end, found = lastCandidateAVX2(src, end, &w.nibbles); found {
			if word := w.wordAt(src, end); word >= 0 {
				return word, end
			}
		}
	}
	return w.lastPortable(src, end)
}

func (w *Words) lastPortable(src []byte, end int) (word, at int) {
	for ; end > 0; end -= 3 {
		if t := triple(src[end-1:]); w.triples[t/8]&(1<<(t%8)) == 0 {
			continue
		}
		for at := end - 1; at >= max(end-3, 0); at-- {
			if word := w.wordAt(src, at); word >= 0 {
				return word, at
			}
		}
	}
	return -1, -1
}

// wordAt returns the index of the word whose window is at an offset, or -1.
func (w *Words) wordAt(src []byte, at int) int {
	for i, word := range w.words {
		if from := at - windowStart(word); from >= 0 && HasPrefixFold(src[from:], word) {
			return i
		}
	}
	return -1
}

// In reports whether src holds any of the words.
func (w *Words) In(src []byte) bool {
	word, _ := w.Last(src)
	return word >= 0
}
