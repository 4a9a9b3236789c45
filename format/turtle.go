package format

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/rdf"
)

type turtleEncoder struct{ *encoder }

// https://www.w3.org/TR/turtle/
func (e *encoder) turtle() {
	t := turtleEncoder{e}
	for r := range e.roots() {
		e.putByte('\n')
		if isAnonymous(r) {
			e.put("[]")
		} else {
			e.putTerm(&r.Subject, e.putIRI)
		}
		t.statements(r.Statements, 1)
		e.put(" .\n")
	}
}

func (t turtleEncoder) statements(statements []rdf.Statement, depth int) {
	for i := 0; i < len(statements) && t.ok(); i++ {
		s := &statements[i]
		isType := s.Predicate == rdf.Type
		switch {
		case i == 0:
			t.space(isType && depth == 1, depth)
			t.predicate(s.Predicate)
		case s.Predicate == statements[i-1].Predicate:
			t.putByte(',')
			t.space(isType || s.Object.Kind == rdf.Blank, depth+1)
		default:
			t.put(" ;")
			t.newline(depth)
			t.predicate(s.Predicate)
		}
		t.object(s, depth)
	}
}

// space parts two terms, on one line or on two.
func (t turtleEncoder) space(sameLine bool, depth int) {
	if sameLine {
		t.putByte(' ')
	} else {
		t.newline(depth)
	}
}

func (t turtleEncoder) predicate(iri string) {
	if iri == rdf.Type {
		t.putByte('a')
	} else {
		t.putName(iri)
	}
	t.putByte(' ')
}

func (t turtleEncoder) object(s *rdf.Statement, depth int) {
	r := t.embed(&s.Object, depth)
	switch {
	case s.Object.Kind == rdf.IRI && s.Predicate != rdf.Type:
		t.putIRI(s.Object.Value)
	case s.Object.Datatype != "" && isBare(&s.Object):
		t.put(s.Object.Value)
	case r == nil:
		t.putTerm(&s.Object, t.putName)
	case r.Collection:
		t.putByte('(')
		for i := 0; i < len(r.Statements) && t.ok(); i++ {
			t.newline(depth + 1)
			t.object(&r.Statements[i], depth+1)
		}
		t.newline(depth)
		t.putByte(')')
	case len(r.Statements) == 0:
		t.put("[]")
	default:
		t.putByte('[')
		t.statements(r.Statements, depth+1)
		t.newline(depth)
		t.putByte(']')
	}
}

// isBare reports whether a typed literal's text alone is the same literal. The form of a bare number decides its type.
func isBare(literal *rdf.Term) bool {
	if literal.Datatype == lexical.Boolean {
		return literal.Value == "true" || literal.Value == "false"
	}
	return lexical.Number(literal.Value) == literal.Datatype && !strings.HasSuffix(literal.Value, ".")
}
