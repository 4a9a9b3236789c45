package subject

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// IsSurelyAbsent reports whether a page can have no thing of the sort, given all of its items. Only its tags and its
// outline need be tidy. That is sound because a type matches in any spelling, and tidying only respells or parts types.
func (s *Sought) IsSurelyAbsent(doc *item.Document, items []*item.Item) bool {
	if slices.ContainsFunc(items, s.mayHaveType) {
		return false
	}
	tags := &Page{Walker: paths.NewWalker(doc, limit.Set{}), doc: doc}
	for i := range s.Signs {
		needsItems := func(p paths.Path) bool { return !p.IsTagOrOutline() }
		if slices.ContainsFunc(paths.Field(s.Signs[i].Fields[0]).Paths(), needsItems) {
			return false
		}
		first := Sign{Fields: s.Signs[i].Fields[:1], Values: s.Signs[i].Values}
		if tags.shows(&first, nil) {
			return false
		}
	}
	return tags.Walker.Err() == nil
}

func (s *Sought) mayHaveType(it *item.Item) bool {
	isList := len(it.Types) == 1 && strings.Contains(it.Types[0], ",")
	if isList || slices.ContainsFunc(s.Types, func(t query.Type) bool { return t.Matches(it) }) {
		return true
	}
	return s.Fallback != nil && s.Fallback.mayHaveType(it)
}
