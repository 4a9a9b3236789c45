package pipeline

import (
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/syntax"
)

// narrow takes from the search the readers that can tell that a text has nothing of a table's types.
func (r *Run) narrow(text []byte) {
	kept := r.search.wanted
	for reader, words := range r.search.ofTypes {
		if words != nil && !r.hasConfirmed(text, words, reader) {
			kept &^= 1 << reader
		}
	}
	if kept != r.search.wanted {
		r.search = searchFor(scope{readers: kept}, nil)
	}
}

func (r *Run) hasConfirmed(text []byte, words *scan.Words, reader int) bool {
	for _, at := range r.Page.Census.Forward(words, text, 0, len(text)) {
		if needsOf(reader).Confirm(text, at, r.Page.Reading) {
			return true
		}
	}
	return false
}

// mayFind reports whether any of some readers may find one of a table's clues in the tree.
func (r *Run) mayFind(readers readerSet, clues *paths.Clues) bool {
	for i := range syntax.Table {
		if !readers.has(i) {
			continue
		}
		if scout, ok := r.reader(i).(syntax.Scout); !ok || scout.MayFind(&r.Page, clues) {
			return true
		}
	}
	return false
}
