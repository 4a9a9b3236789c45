package pipeline

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
)

// A search is for the words of some readers, the parser's own, and any that the caller wants the tree to reach.
type search struct {
	searchKey
	words   *scan.Words
	readers []readerSet // of each word
	census  *scan.Words // those, and the readers' inner words
}

type searchKey struct {
	wanted  readerSet
	callers *scan.Words // or nil
}

var searches sync.Map

// searchFor returns the last search again if it will do, as it does for all but the first page of a run.
func searchFor(key searchKey, last *search) *search {
	if last != nil && last.searchKey == key {
		return last
	}
	s, ok := searches.Load(key)
	if !ok {
		s, _ = searches.LoadOrStore(key, newSearch(key))
	}
	return s.(*search)
}

func newSearch(key searchKey) *search {
	s := &search{searchKey: key}
	var list, inner []string
	add := func(words []string, readers readerSet) {
		for _, word := range words {
			if !slices.Contains(list, word) {
				list = append(list, word)
				s.readers = append(s.readers, 0)
			}
			s.readers[slices.Index(list, word)] |= readers
		}
	}
	for reader := range readerCount {
		if key.wanted.has(reader) || reader == parserItself {
			add(needsOf(reader).Words, 1<<reader)
			inner = append(inner, needsOf(reader).InnerWords...)
		}
	}
	if key.callers != nil {
		add(key.callers.List(), 1<<callerItself)
	}
	s.words = scan.NewWords(list...)
	s.census = scan.NewWords(page.Distinct(slices.Concat(list, inner))...)
	return s
}

// survey finds the horizon, and reports whether the text has anything for the readers or the caller.
// It is one search from the end, which mostly goes no further than the last tag that can matter.
func (r *Run) survey(text []byte) (hasAny bool) {
	const parser, caller = 1 << parserItself, 1 << callerItself
	r.Page.Census.Of(text)
	r.horizon.Offset = 0
	r.found = 0
	if r.search.wanted.readsEveryPage() {
		r.found = r.search.wanted
	}
	for word, at := range r.Page.Census.Backward(r.search.words, text) {
		met := r.confirmed(text, word, at)
		if met != 0 {
			r.horizon.Offset = max(r.horizon.Offset, at)
		}
		hasAny = hasAny || met&caller != 0
		if met&^(parser|caller) != 0 {
			r.found = r.search.wanted
			break
		}
	}
	return hasAny || r.found != 0
}

// nextWanted is [html.Horizon.NextWanted].
func (r *Run) nextWanted(from, to int) int {
	text := r.Page.Text()
	for word, at := range r.Page.Census.Forward(r.search.words, text, from, to) {
		if r.confirmed(text, word, at) != 0 {
			return at
		}
	}
	return to
}

// confirmed returns the readers that accept the word at an offset.
func (r *Run) confirmed(text []byte, word, at int) readerSet {
	met := r.search.readers[word]
	for rest := met &^ (1 << callerItself); rest != 0; rest &= rest - 1 {
		reader := bits.TrailingZeros16(uint16(rest))
		if confirm := needsOf(reader).Confirm; confirm != nil && !confirm(text, at, r.Page.Reading) {
			met &^= 1 << reader
		}
	}
	return met
}
