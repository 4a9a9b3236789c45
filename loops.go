package itemgraph

import (
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// A LoopPolicy is a way of handling itemref loops. All three report them.
type LoopPolicy uint8

// The policies.
const (
	Prune  LoopPolicy = iota // drop only the properties that are part of a loop
	Keep                     // drop nothing: items form cycles
	Reject                   // fail with a [*LoopError]
)

var loopPolicies = []string{Prune: "prune", Keep: "keep", Reject: "reject"}

// String returns "prune", "keep" or "reject".
func (p LoopPolicy) String() string { return loopPolicies[min(p, Reject)] }

// MarshalText is String.
func (p LoopPolicy) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what String writes.
func (p *LoopPolicy) UnmarshalText(text []byte) error {
	i := slices.Index(loopPolicies, string(text))
	if i < 0 {
		return fmt.Errorf("unknown way to handle loops %q: use prune, keep or reject", text)
	}
	*p = LoopPolicy(i)
	return nil
}

// A LoopError says that a page has loops and the policy is [Reject].
type LoopError struct{ Loops []item.Loop }

// Error describes the first loop.
func (e *LoopError) Error() string {
	message := "rejected " + e.Loops[0].String()
	if more := len(e.Loops) - 1; more > 0 {
		message += fmt.Sprintf("; the page has %d more", more)
	}
	return message
}
