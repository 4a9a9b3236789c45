package pipeline

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline/outline"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/item"
)

// A readerSet has a bit for each row of the table of syntaxes, then one for the outline and one for the parser.
type readerSet uint8

const (
	outlineReader = len(syntax.Table) + iota
	parserItself  // it must see the tags that reach back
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
	if request.Outline {
		set |= 1 << outlineReader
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

func needsOf(reader int) *page.Needs {
	switch reader {
	case outlineReader:
		return &outline.Needs
	case parserItself:
		return &parserNeeds
	}
	return syntax.Table[reader].Needs
}

// survey returns the readers whose words the text has, and an offset in the last tag that can matter.
// It is one search from the end, which drops a reader's words once it has met one.
func survey(text []byte, wanted readerSet, reading page.Reading) (found readerSet, horizon int) {
	const parser = 1 << parserItself
	sought := wanted | parser
	for end := len(text); sought&^parser != 0; {
		search := searchFor(sought)
		word, at := search.words.LastBefore(text, end)
		if word < 0 {
			break
		}
		met := search.confirmed(text, word, at, reading)
		if met == 0 {
			end = at
			continue
		}
		found |= met
		horizon = max(horizon, at)
		sought &^= met
		end = at + 1 // another reader's word may start here too
	}
	return found &^ parser, horizon
}

// A search looks for the words of several readers at once.
type search struct {
	words   *scan.Words
	list    []string
	readers []readerSet // of each word
}

// searches are made when they are first needed. Two goroutines may both make one, which does no harm.
var searches [1 << readerCount]atomic.Pointer[search]

func searchFor(set readerSet) *search {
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
	return s
}

// confirmed returns the readers that accept the word at an offset.
func (s *search) confirmed(text []byte, word, at int, reading page.Reading) readerSet {
	met := s.readers[word]
	for reader := range readerCount {
		if confirm := needsOf(reader).Confirm; met.has(reader) && confirm != nil && !confirm(text, at, reading) {
			met &^= 1 << reader
		}
	}
	return met
}
