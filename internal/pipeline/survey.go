package pipeline

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline/outline"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/item"
)

// A readerSet has a bit for each row of the table of syntaxes, then two for the outline and one for the parser.
type readerSet uint8

const (
	outlineReader = len(syntax.Table) + iota
	articleReader
	parserItself // it must see the tags that reach back
	readerCount
)

var parserNeeds = page.Needs{Words: html.ReachingBack()}

func readersOf(syntaxes item.Syntax) (set readerSet) {
	for i, row := range syntax.Table {
		if syntaxes&row.Syntax != 0 {
			set |= 1 << i
		}
	}
	return set
}

func (request *Request) readers() readerSet {
	set := readersOf(request.Syntaxes)
	if request.Outline != nil {
		set |= 1 << outlineReader
	}
	if request.Outline != nil && request.Outline.Articles {
		set |= 1 << articleReader
	}
	return set
}

func (s readerSet) has(reader int) bool { return s&(1<<reader) != 0 }

func (s readerSet) needs() iter.Seq[*page.Needs] {
	return func(yield func(*page.Needs) bool) {
		for reader := range readerCount {
			if s.has(reader) && !yield(needsOf(reader)) {
				return
			}
		}
	}
}

// wantingEverything returns the readers for which no search can rule out any of a page.
func (s readerSet) wantingEverything(reading page.Reading) (set readerSet) {
	for i, row := range syntax.Table {
		if s.has(i) && row.Needs.Everything != nil && row.Needs.Everything(reading) {
			set |= 1 << i
		}
	}
	return set
}

func (s readerSet) readsEveryPage() bool {
	for needs := range s.needs() {
		if needs.EveryPage {
			return true
		}
	}
	return false
}

func needsOf(reader int) *page.Needs {
	switch reader {
	case outlineReader:
		return &outline.Needs
	case articleReader:
		return &outline.ArticleNeeds
	case parserItself:
		return &parserNeeds
	}
	return syntax.Table[reader].Needs
}

// survey returns an offset in the last tag that can matter, and reports whether the text has a word of any reader.
// It is one search from the end, which mostly goes no further than that tag.
func (s *search) survey(text []byte, p *page.Page) (horizon int, found bool) {
	const parser = 1 << parserItself
	for word, at := range p.Census.Backward(s.words, text, 0, len(text)) {
		met := s.confirmed(text, word, at, p.Reading)
		if met != 0 {
			horizon = max(horizon, at)
		}
		if met&^parser != 0 {
			return horizon, true
		}
	}
	return horizon, false
}

// A search looks for the words of several readers at once. None of them starts another, so a place has only one.
type search struct {
	words   *scan.Words
	filter  *scan.Filter
	list    []string
	readers []readerSet // of each word
}

// searches are made when they are first needed. Two goroutines may both make one, which does no harm.
var searches [1 << readerCount]atomic.Pointer[search]

// searchFor returns the search for the words of some readers and the parser's own.
func searchFor(set readerSet) *search {
	set |= 1 << parserItself
	s := searches[set].Load()
	if s == nil {
		s = newSearch(set)
		searches[set].Store(s)
	}
	return s
}

func newSearch(set readerSet) *search {
	s := new(search)
	for reader := range readerCount {
		if !set.has(reader) {
			continue
		}
		for _, word := range needsOf(reader).Words {
			if !slices.Contains(s.list, word) {
				s.list = append(s.list, word)
				s.readers = append(s.readers, 0)
			}
			s.readers[slices.Index(s.list, word)] |= 1 << reader
		}
	}
	s.words = scan.NewWords(s.list...)
	s.filter = scan.NewFilter(s.words)
	return s
}

// confirmed returns the readers that accept the word at an offset.
func (s *search) confirmed(text []byte, word, at int, reading page.Reading) readerSet {
	met := s.readers[word]
	for rest := met; rest != 0; rest &= rest - 1 {
		reader := bits.TrailingZeros8(uint8(rest))
		if confirm := needsOf(reader).Confirm; confirm != nil && !confirm(text, at, reading) {
			met &^= 1 << reader
		}
	}
	return met
}
