package rdfa

import (
	"slices"
)

// https://www.w3.org/TR/html-rdfa/#property-copying

// A pattern is a resource of type rdfa:Pattern.
type pattern struct {
	parts    []*subject
	copiedBy *subject // the last to do so, or nil
}

// patterns are found by the key of a resource, or by the subject itself if it has none.
type patterns map[patternKey]*pattern

type patternKey struct {
	key     string
	subject *subject
}

func patternKeyOf(s *subject) patternKey {
	if s == nil || s.key() == "" {
		return patternKey{subject: s}
	}
	return patternKey{key: s.key()}
}

func (all patterns) of(s *subject) *pattern { return all[patternKeyOf(s)] }

// copyPatterns gives each subject the statements of the patterns that it names, and empties those patterns.
func (g *graph) copyPatterns() {
	if !g.hasCopies {
		return
	}
	all := patterns{}
	for _, s := range g.described {
		if slices.Contains(s.types, rdfaPattern) {
			all[patternKeyOf(s)] = new(pattern)
		}
	}
	g.turnForward(all)
	for _, s := range g.described {
		if p := all.of(s); p != nil {
			p.parts = append(p.parts, s)
		}
	}
	used := g.usedPatterns(all)
	for _, s := range g.described {
		if !used[all.of(s)] {
			g.copyInto(s, all)
		}
	}
	for p := range used {
		for _, part := range p.parts {
			part.types = nil
			part.statements = nil
		}
	}
}

// turnForward moves the reverse statements that copying depends on to their true subjects.
func (g *graph) turnForward(all patterns) {
	for _, s := range g.described {
		isPattern := all.of(s) != nil
		var turned []statement
		s.statements = slices.DeleteFunc(s.statements, func(said statement) bool {
			turns := said.reverse && (isPattern || all.of(said.object) != nil)
			if turns {
				turned = append(turned, said)
			}
			return turns
		})
		for _, said := range turned {
			g.add(said.object, statement{predicate: said.predicate, value: said.value, object: s})
		}
	}
}

// copied returns the pattern that a statement copies, or nil.
func (all patterns) copied(said *statement) *pattern {
	if said.predicate != rdfaCopy || said.reverse {
		return nil
	}
	return all.of(said.object)
}

func (g *graph) usedPatterns(all patterns) map[*pattern]bool {
	used := map[*pattern]bool{}
	for _, s := range g.described {
		for i := range s.statements {
			if p := all.copied(&s.statements[i]); p != nil {
				used[p] = true
			}
		}
	}
	return used
}

// copyInto copies each pattern once, however it is reached, so a cycle of them ends.
func (g *graph) copyInto(s *subject, all patterns) {
	copies := false
	for i := 0; i < len(s.statements) && g.meter.Err() == nil; i++ {
		p := all.copied(&s.statements[i])
		if p == nil || p.copiedBy == s {
			continue
		}
		copies = true
		p.copiedBy = s
		for _, part := range p.parts {
			g.copyPart(s, part)
		}
	}
	if copies {
		s.statements = slices.DeleteFunc(s.statements, func(said statement) bool { return all.copied(&said) != nil })
		s.types = slices.DeleteFunc(s.types, func(iri string) bool { return iri == rdfaPattern })
	}
}

func (g *graph) copyPart(to, part *subject) {
	g.meter.Work(statementCost)
	for _, iri := range part.types {
		g.addType(to, iri, to.span)
	}
	for _, said := range part.statements {
		g.add(to, said)
	}
}
