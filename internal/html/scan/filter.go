package scan

import "slices"

// A Filter lets a [Census] find the parts of a text in which some searches may have hits.
type Filter struct {
	searches []*Words
	halves   halves
	reach    int // how far a candidate can be from the start of its word
}

var noFilter Filter

// NewFilter returns nil if the words are so many or so short that most parts would have a candidate.
func NewFilter(searches ...*Words) *Filter {
	first := searches[0]
	if !first.coarse {
		return nil
	}
	if len(searches) == 1 { // whose plan is at hand
		return &Filter{searches, first.halves, first.reach}
	}
	var words []string
	for _, search := range searches {
		words = append(words, search.words...)
	}
	plan := planFilter(words)
	if !plan.coarse {
		return nil
	}
	return &Filter{searches, plan.halves(), slices.Max(plan.windows)}
}
