package table

import "github.com/itemgraph/itemgraph/internal/paths"

// WithoutShortcuts returns the same kind, for which nothing of a page goes unread.
func (k *Kind) WithoutShortcuts() *Kind {
	plain, needs := *k, *paths.NeedsOf(k)
	needs.Types = nil
	needs.Tags = nil
	needs.Clues = nil
	plain.setNeeds(&needs)
	return &plain
}
