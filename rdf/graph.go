// Package rdf maps a document's items to RDF, in either of two ways: the W3C
// Note of 2014, or the draft of 2011 that keeps the order of items and values.
//
// A resource is a subject with all that is said of it, and a statement is one of its triples without
// the subject. A vocabulary is the IRI that turns a property's short name into a predicate.
package rdf

import "iter"

// The IRIs that the mappings use.
const (
	Namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

	Type  = Namespace + "type"
	First = Namespace + "first"
	Rest  = Namespace + "rest"
	Nil   = Namespace + "nil"

	// PageItem links a page to its top-level items in the [Ordered] mapping.
	PageItem = "http://www.w3.org/1999/xhtml/microdata#item"
)

// A Kind tells terms apart.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// A Term is a subject or an object.
type Term struct {
	Value    string // an IRI that is valid under RFC 3987, or a literal's text
	Lang     string
	Datatype string // "" for a plain literal
	Node     int32  // tells apart the blank nodes of one graph
	Kind     Kind
}

// A Triple is one statement of a graph.
type Triple struct {
	Subject   Term
	Predicate string // an IRI
	Object    Term
}

// A Graph is the RDF of one page, grouped by subject.
type Graph struct {
	Name string // the IRI of the page
	// Resources are in order of first mention. A blank node's Node is its index here.
	Resources []Resource

	mapper mapper
}

// A Resource is a subject with all that is said of it.
type Resource struct {
	Subject    Term
	Statements []Statement
	Mentions   int  // how often it is an object, if it is a blank node
	Collection bool // it is an RDF Collection of the objects of its statements, which have no predicates
}

// A Statement is a triple without its subject.
type Statement struct {
	Predicate string
	Object    Term
}

// Triples yields the graph's triples, each once.
func (g *Graph) Triples() iter.Seq[Triple] {
	return func(yield func(Triple) bool) {
		nextCell := int32(len(g.Resources))
		for i := range g.Resources {
			r := &g.Resources[i]
			subject := r.Subject
			for j := range r.Statements {
				s := &r.Statements[j]
				if !r.Collection {
					if !yield(Triple{subject, s.Predicate, s.Object}) {
						return
					}
					continue
				}
				rest := Term{Value: Nil}
				if j+1 < len(r.Statements) {
					rest = Term{Kind: Blank, Node: nextCell}
					nextCell++
				}
				if !yield(Triple{subject, First, s.Object}) || !yield(Triple{subject, Rest, rest}) {
					return
				}
				subject = rest
			}
		}
	}
}

// Len returns the number of triples that [Graph.Triples] yields.
func (g *Graph) Len() (n int) {
	for i := range g.Resources {
		n += len(g.Resources[i].Statements)
		if g.Resources[i].Collection {
			n += len(g.Resources[i].Statements)
		}
	}
	return n
}
