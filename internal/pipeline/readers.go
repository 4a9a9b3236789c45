package pipeline

import (
	"iter"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline/outline"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/item"
)

// A readerSet has a bit for each row of the table of syntaxes, two for the outline, and one each for the parser
// and the caller.
type readerSet uint16

const (
	outlineReader = len(syntax.Table) + iota
	articleReader
	parserItself // it must see the tags that reach back
	readerCount
	callerItself = readerCount // which has words, and no other needs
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
