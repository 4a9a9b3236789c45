package format

import "github.com/itemgraph/itemgraph/rdf"

// https://www.w3.org/TR/n-triples/
func (e *encoder) nTriples() { e.putStatements(" .\n") }

// https://www.w3.org/TR/n-quads/
func (e *encoder) nQuads() { e.putStatements(" <" + e.graph.Name + "> .\n") }

func (e *encoder) putStatements(ending string) {
	for t := range e.graph.Triples() {
		if !e.ok() {
			return
		}
		e.putTerm(&t.Subject, e.putIRI)
		e.putByte(' ')
		e.putIRI(t.Predicate)
		e.putByte(' ')
		e.putTerm(&t.Object, e.putIRI)
		e.put(ending)
	}
}

// putIRI needs no escapes, since the graph's IRIs are valid.
func (e *encoder) putIRI(iri string) { e.out = append(append(append(e.out, '<'), iri...), '>') }

func (e *encoder) putTerm(t *rdf.Term, putIRI func(string)) {
	switch t.Kind {
	case rdf.IRI:
		putIRI(t.Value)
	case rdf.Blank:
		e.put("_:")
		e.putLabel(t.Node)
	default:
		e.putQuoted(t.Value)
		if t.Datatype != "" {
			e.put("^^")
			putIRI(t.Datatype)
		} else if t.Lang != "" {
			e.putByte('@')
			e.put(t.Lang)
		}
	}
}
