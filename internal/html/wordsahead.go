package html

import "slices"

// wordsAhead finds the horizon's words for the skimmer, only as far as it asks, so that long scripts go unsearched.
// It is never asked about what comes before an earlier question's start.
type wordsAhead struct {
	offsets  []int // of the confirmed words, in rising order
	passed   int   // how many of those
	searched int   // how far there are no others
}

func (w *wordsAhead) reset() { *w = wordsAhead{offsets: w.offsets[:0]} }

// first returns where the first confirmed word starts between two offsets. If there is none, it returns to or more.
func (w *wordsAhead) first(p *parser, from, to int) int {
	for w.passed < len(w.offsets) && w.offsets[w.passed] < from {
		w.passed++
	}
	if w.passed == len(w.offsets) && w.searched < to {
		w.search(p, max(from, w.searched), to)
	}
	if w.passed < len(w.offsets) {
		return w.offsets[w.passed]
	}
	return to
}

func (w *wordsAhead) search(p *parser, from, to int) {
	const shortestSearch = 512 // that repays starting one
	w.reset()
	w.searched = min(max(to, from+shortestSearch), len(p.src))
	for word, at := range p.horizon.Census.Backward(p.horizon.Words, p.src, from, w.searched) {
		if p.horizon.Confirm(p.src, word, at) {
			w.offsets = append(w.offsets, at)
		}
	}
	slices.Reverse(w.offsets)
}
