// Package limit bounds the time and memory that one page can take.
//
// A page past a limit is refused with an [*Error]. No part of its result is returned or written.
package limit

import (
	"cmp"
	"fmt"
	"math"
)

// A Set holds one bound for each [Kind]. A zero field means that kind's default.
type Set struct {
	PageSize   int // bytes of a page, after decompression; 64 MiB
	Nodes      int // nodes of the HTML tree, clones included; 4,000,000
	Depth      int // open HTML elements; 10,000
	ItemDepth  int // items inside one another, in nested output; 1,000
	Values     int // property values in a page; 2,000,000
	ResultSize int // bytes of a page's result; 256 MiB
}

// A Kind names a field of [Set].
type Kind uint8

// The kinds of limit.
const (
	PageSize Kind = iota
	Nodes
	Depth
	ItemDepth
	Values
	ResultSize
)

// Source offsets and node numbers are 32-bit, and decoding can triple a page's size.
const ceiling = math.MaxInt32 / 4

var kinds = [...]struct {
	what, unit, flag, field string
	standard, ceiling       int
}{
	PageSize:   {"page size", " bytes", "--max-page-size", "PageSize", 64 << 20, ceiling},
	Nodes:      {"node", "", "--max-nodes", "Nodes", 4_000_000, ceiling},
	Depth:      {"tree depth", "", "--max-depth", "Depth", 10_000, ceiling},
	ItemDepth:  {"item depth", "", "--max-item-depth", "ItemDepth", 1_000, 500_000}, // bounds recursion
	Values:     {"value", "", "--max-values", "Values", 2_000_000, ceiling},
	ResultSize: {"result size", " bytes", "--max-result-size", "ResultSize", 256 << 20, math.MaxInt / 4},
}

// String returns the limit's name, such as "tree depth".
func (k Kind) String() string { return kinds[k].what }

// Max returns the bound in force for a kind.
func (s Set) Max(k Kind) int {
	given := [...]int{s.PageSize, s.Nodes, s.Depth, s.ItemDepth, s.Values, s.ResultSize}[k]
	return min(cmp.Or(max(given, 0), kinds[k].standard), kinds[k].ceiling)
}

// Check returns an [*Error] if n is past the bound for a kind.
func (s Set) Check(k Kind, n int) error {
	if n > s.Max(k) {
		return s.Exceeded(k)
	}
	return nil
}

// Exceeded returns the [*Error] for a kind.
func (s Set) Exceeded(k Kind) error { return &Error{Kind: k, Max: s.Max(k)} }

// An Error says that a page was refused.
type Error struct {
	Kind Kind
	Max  int // the bound that was in force
}

// Error names the limit and says how to raise it.
func (e *Error) Error() string {
	k := kinds[e.Kind]
	const message = "over the %s limit of %d%s; raise it with %s (Limits.%s in Go)"
	return fmt.Sprintf(message, k.what, e.Max, k.unit, k.flag, k.field)
}
