package pipeline

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/syntax"
)

// A search is for the words of some readers, the parser's own, and any that the caller wants the tree to reach.
type search struct {
	searchKey
	words   *scan.Words
	readers []readerSet                    // of each word
	ofTypes [len(syntax.Table)]*scan.Words // by reader: see [page.Needs.WordsOfTypes]
	census  *scan.Words                    // all of those, and the readers' inner words
}

type searchKey struct {
	wanted  readerSet
	callers *scan.Words
	table   string
}

var (
	searches     sync.Map
	searchesMade atomic.Int64
)

// searchFor returns the last search again if it will do, as it mostly does. That may be nil.
func searchFor(scope scope, last *search) *search {
	key := searchKey{scope.readers, scope.words, scope.table}
	if last != nil && last.searchKey == key {
		return last
	}
	s, ok := searches.Load(key)
	if !ok {
		const mostKept = 256 // since each request to the service can bring a kind of its own
		if searchesMade.Add(1)%mostKept == 0 {
			searches.Clear()
		}
		s, _ = searches.LoadOrStore(key, newSearch(key, scope.types))
	}
	return s.(*search)
}

func newSearch(key searchKey, itemTypes []string) *search {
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
			inner = slices.Concat(inner, needsOf(reader).InnerWords, s.addWordsOfTypes(reader, itemTypes))
		}
	}
	if key.callers != nil {
		add(key.callers.List(), 1<<callerItself)
	}
	s.words = scan.NewWords(list...)
	all := page.Distinct(slices.Concat(list, inner))
	s.census = scan.NewWords(all[:min(len(all), scan.MostWords)]...) // a search for any others reads the text itself
	return s
}

func (s *search) addWordsOfTypes(reader int, itemTypes []string) []string {
	wordsOf := needsOf(reader).WordsOfTypes
	if wordsOf == nil || len(itemTypes) == 0 {
		return nil
	}
	words := wordsOf(itemTypes)
	isTooLong := func(word string) bool { return len(word) > scan.LongestWord }
	if len(words) > scan.MostWords || slices.ContainsFunc(words, isTooLong) {
		return nil
	}
	s.ofTypes[reader] = scan.NewWords(words...)
	return words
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
