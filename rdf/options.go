package rdf

import (
	"fmt"
	"slices"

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

var mappingNames = []string{W3C: "w3c", Ordered: "ordered"}

// String returns "w3c" or "ordered".
func (m Mapping) String() string {
	if m.check() != nil {
		return fmt.Sprintf("Mapping(%d)", uint8(m))
	}
	return mappingNames[m]
}

// MarshalText writes the mapping's name.
func (m Mapping) MarshalText() ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return []byte(mappingNames[m]), nil
}

// UnmarshalText reads a mapping's name.
func (m *Mapping) UnmarshalText(text []byte) error {
	index := slices.Index(mappingNames, string(text))
	if index < 0 {
		return fmt.Errorf("unknown mapping %q: use w3c or ordered", text)
	}
	*m = Mapping(index)
	return nil
}

func (m Mapping) check() error {
	if int(m) >= len(mappingNames) {
		return fmt.Errorf("there is no mapping %d", uint8(m))
	}
	return nil
}
