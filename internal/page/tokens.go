package page

import (
	"iter"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
)

// Tokens yields the parts of an attribute's value between ASCII white space.
func Tokens[T string | []byte](value T) iter.Seq[T] {
	return func(yield func(T) bool) {
		from := 0
		for i := 0; i <= len(value); i++ {
			if i < len(value) && !html.IsSpace(value[i]) {
				continue
			}
			if i > from && !yield(value[from:i]) {
				return
			}
			from = i + 1
		}
	}
}

// Distinct removes the repeats from a list, in place.
func Distinct[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(member T) bool {
		repeat := seen[member]
		seen[member] = true
		return repeat
	})
}
