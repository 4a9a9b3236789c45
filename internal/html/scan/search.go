package scan

import (
	"iter"
	"slices"
)

// Forward yields the index and the start of each word that starts in src[from:to], from the first to the last.
// They may run past the range. It reads none of src if the census is of that, and the words are among its own.
func (c *Census) Forward(words *Words, src []byte, from, to int) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		t := c.translation(words, src)
		if t == nil {
			words.forward(src, from, to, yield)
			return
		}
		for _, h := range c.hitsFrom(from) {
			if int(h.at) >= to {
				return
			}
			if word := t.indexes[h.word%MostWords]; word >= 0 && !yield(int(word), int(h.at)) {
				return
			}
		}
	}
}

// Backward is [Census.Forward] for all of src, from the last word to the first.
func (c *Census) Backward(words *Words, src []byte) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		t := c.translation(words, src)
		if t == nil {
			words.backward(src, yield)
			return
		}
		for _, h := range slices.Backward(c.hits) {
			if word := t.indexes[h.word%MostWords]; word >= 0 && !yield(int(word), int(h.at)) {
				return
			}
		}
	}
}

// translation returns that from the census's words to these, or nil if the census cannot serve a search of src.
func (c *Census) translation(words *Words, src []byte) *translation {
	if !c.listsWordsOf(src) {
		return nil
	}
	if t := words.translationFrom(c.words); t.isComplete {
		return t
	}
	return nil
}

// With no census, a search reads a step at a time, and only as far as its caller goes.
const searchStep = stretch - block

func (w *Words) forward(src []byte, from, to int, yield func(word, at int) bool) {
	var room [64]hit
	for ; from < to && len(w.list) > 0; from += searchStep {
		for _, h := range w.filter().between(room[:0], src, from, min(from+searchStep, to)) {
			if !yield(int(h.word), int(h.at)) {
				return
			}
		}
	}
}

func (w *Words) backward(src []byte, yield func(word, at int) bool) {
	var room [64]hit
	for to := len(src); to > 0; to -= searchStep {
		for _, h := range slices.Backward(w.filter().between(room[:0], src, max(to-searchStep, 0), to)) {
			if !yield(int(h.word), int(h.at)) {
				return
			}
		}
	}
}

// between returns the words that start in one step of a search. It puts them in room if they fit.
func (f *filter) between(room []hit, src []byte, from, to int) []hit {
	var tallies [stretch / PartSize]Tally
	hits := f.appendHits(room, src, from, min(to+f.reach, len(src)), tallies[:])
	return slices.DeleteFunc(hits, func(h hit) bool { return int(h.at) < from || int(h.at) >= to })
}
