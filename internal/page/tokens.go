package page

import (
	"iter"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Tokens yields the parts of an attribute's value between ASCII white space.
func Tokens[T string | []byte](value T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for from := 0; from < len(value); {
			to := spaceAfter(value, from)
			if to > from && !yield(value[from:to]) {
				return
			}
			from = to + 1
		}
	}
}

// spaceAfter returns the offset of the first white space from an offset on, or the value's length.
func spaceAfter[T string | []byte](value T, at int) int {
	for at+8 <= len(value) {
		marks := scan.Below(scan.Word(value[at:]), ' '+1)
		at += scan.First(marks)
		if marks != 0 {
			break
		}
	}
	for at < len(value) && !html.IsSpace(value[at]) {
		at++
	}
	return at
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
