package pipeline

import (
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/syntax"
)

// narrow takes from the search the readers that can tell that a text has nothing of the types.
func (r *Run) narrow(text []byte, itemTypes []string) {
	key := r.search.searchKey
	for i, row := range syntax.Table {
		if key.wanted.has(i) && row.Needs.MayGive != nil && !r.mayGive(i, text, itemTypes) {
			key.wanted &^= 1 << i
		}
	}
	r.search = searchFor(key, r.search)
}

func (r *Run) mayGive(reader int, text []byte, itemTypes []string) bool {
	for word, at := range r.Page.Census.Forward(r.search.words, text, 0, len(text)) {
		isOwn := r.search.readers[word].has(reader)
		if isOwn && needsOf(reader).MayGive(text, at, itemTypes) && r.confirmed(text, word, at).has(reader) {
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
