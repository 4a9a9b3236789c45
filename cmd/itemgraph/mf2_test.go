package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
)

// A microformat is an item in our JSON or in that of microformats2, or a value in either.
type microformat struct {
	Type       []string                 `json:",omitempty"`
	Properties map[string][]microformat `json:",omitempty"`
	Children   []microformat            `json:",omitempty"`
	Value      any                      `json:",omitempty"`
}

func (m *microformat) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &m.Value)
	}
	type object microformat
	return json.Unmarshal(text, (*object)(m))
}

// rootsOf returns what the two forms have in common, in sorted order. Children count as top-level items.
func rootsOf(items []microformat) (roots []string) {
	for i := range items {
		roots = append(roots, items[i].simplify()...)
		roots = append(roots, string(fixture.Must(json.Marshal(items[i]))))
	}
	slices.Sort(roots)
	return roots
}

var bareHost = regexp.MustCompile(`^(https?://[^/?#]+)/$`)

// simplify drops what only one of the forms has, and returns the children that it dropped at any depth.
func (m *microformat) simplify() (children []string) {
	if m.Type == nil {
		m.Value = bareHost.ReplaceAllString(m.Value.(string), "$1")
		return nil
	}
	children = rootsOf(m.Children)
	m.Children = nil
	m.Value = nil
	for i := range m.Type {
		m.Type[i] = strings.TrimPrefix(m.Type[i], item.MicroformatProfile)
	}
	for _, values := range m.Properties {
		for i := range values {
			children = append(children, values[i].simplify()...)
		}
	}
	return children
}
