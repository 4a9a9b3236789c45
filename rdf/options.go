package rdf

import (
	"fmt"

	"github.com/itemgraph/itemgraph/limit"
)

// Options say how items become RDF. The zero value is the W3C mapping with the default registry.
type Options struct {
	Mapping  Mapping
	Registry *Registry // for the W3C mapping; nil means the default
	Limits   limit.Set
}

// A Mapping is one way of turning items into triples.
type Mapping uint8

const (
	// W3C is the mapping of the Note of 2014: a triple for each value.
	W3C Mapping = iota
	// Ordered is that of the draft of 2011: several values, or several top-level items, form a Collection.
	Ordered
)

// String returns "w3c" or "ordered".
func (m Mapping) String() string {
	if m == Ordered {
		return "ordered"
	}
	return "w3c"
}

// UnmarshalText reads what String writes.
func (m *Mapping) UnmarshalText(text []byte) error {
	for _, *m = range []Mapping{Ordered, W3C} {
		if m.String() == string(text) {
			return nil
		}
	}
	return fmt.Errorf("unknown mapping %q: use w3c or ordered", text)
}
