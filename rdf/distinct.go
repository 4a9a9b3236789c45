package rdf

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
)

// dropRepeats leaves each triple in the graph once. A subject has one resource, so repeats are never far apart.
func (g *Graph) dropRepeats() {
	for i := range g.Resources {
		r := &g.Resources[i]
		if r.Collection || len(r.Statements) < 2 {
			continue
		}
		// Comparing each with those before it is quickest for the few statements that most resources have.
		const few = 48
		var seen map[Statement]bool
		if len(r.Statements) > few {
			seen = make(map[Statement]bool, len(r.Statements))
		}
		kept := 0
		for j := range r.Statements {
			s := &r.Statements[j]
			if !s.repeats(r.Statements[:kept], seen) {
				if kept != j {
					r.Statements[kept] = *s
				}
				kept++
			} else if s.Object.Kind == Blank {
				g.Resources[s.Object.Node].Mentions--
			}
		}
		r.Statements = r.Statements[:kept]
	}
}

// repeats reports whether s is among the earlier statements. If seen is not nil it holds them, and gains s.
func (s *Statement) repeats(earlier []Statement, seen map[Statement]bool) bool {
	if seen != nil {
		key := s.canonical()
		found := seen[key]
		seen[key] = true
		return found
	}
	for i := range earlier {
		other := &earlier[i]
		mayMatch := other.Object.Value == s.Object.Value && other.Object.Node == s.Object.Node
		if mayMatch && other.canonical() == s.canonical() {
			return true
		}
	}
	return false
}

// canonical evens out the spellings that RDF takes for the same literal.
func (s Statement) canonical() Statement {
	s.Object.Lang = strings.ToLower(s.Object.Lang)
	if s.Object.Datatype == lexical.String {
		s.Object.Datatype = ""
	}
	return s
}
