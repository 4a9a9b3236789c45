package rdfa

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/item"
)

// A graph is what the page says, before it is made into items.
type graph struct {
	meter     *budget.Meter
	described []*subject          // in the order of their first statements
	latest    map[string]*subject // by key: the last of them
	lists     map[listKey]*list
	lastScope listScope
	hasCopies bool
}

type subject struct {
	id, iri    string // as in [item.Item]
	span       item.Span
	types      []string
	statements []statement

	isListed bool // in graph.described
	isObject bool
	isOpen   bool // its item is being built
	item     *item.Item
}

// A statement's object is a list, or a subject, or else its value alone.
type statement struct {
	predicate string
	value     item.Value
	object    *subject
	list      *list
	reverse   bool
}

type list struct{ members []statement }

// A listScope stands for one of the standard's list mappings.
type listScope int

type listKey struct {
	scope     listScope
	predicate string
}

// statementCost is the memory of a statement.
const statementCost = 128

// key is the same for all the subjects of one resource. It is "" for a blank node with no label.
func (s *subject) key() string { return cmp.Or(s.iri, s.id) }

func (s *subject) isSame(other *subject) bool {
	return s == other || other != nil && s.key() != "" && s.key() == other.key()
}

func (s *subject) hasLabel() bool { return s.iri == "" && strings.HasPrefix(s.id, labelStart) }

func (s *subject) isDescribed() bool { return len(s.types)+len(s.statements) > 0 }

// earlier returns the last described subject of the same resource, or else s.
func (g *graph) earlier(s *subject) *subject { return cmp.Or(g.latest[s.key()], s) }

// describe notes that the element at a span says something of a subject.
func (g *graph) describe(s *subject, span item.Span) {
	if s.isListed {
		return
	}
	s.isListed = true
	s.span = cmp.Or(s.span, span)
	g.described = append(g.described, s)
	if s.key() == "" {
		return
	}
	if g.latest == nil {
		g.latest = map[string]*subject{}
	}
	g.latest[s.key()] = s
}

func (g *graph) addType(s *subject, iri string, span item.Span) {
	const typeCost = 32
	if g.meter.Spend(0, typeCost+len(iri)) {
		g.describe(s, span)
		s.types = append(s.types, iri)
	}
}

func (g *graph) add(s *subject, said statement) {
	if said.predicate == rdfType && !said.reverse && said.object != nil && said.object.iri != "" {
		g.addType(s, said.object.iri, said.value.Span)
		return
	}
	if g.afford(&said) {
		g.describe(s, said.value.Span)
		s.statements = append(s.statements, said)
		g.hasCopies = g.hasCopies || said.predicate == rdfaCopy
	}
}

func (g *graph) afford(said *statement) bool {
	return g.meter.Work(statementCost + len(said.predicate))
}

func (g *graph) newListScope() listScope {
	g.lastScope++
	return g.lastScope
}

// list returns a subject's list for a predicate, which it starts if the scope has none.
func (g *graph) list(scope listScope, s *subject, predicate string, span item.Span) *list {
	key := listKey{scope, predicate}
	if l := g.lists[key]; l != nil {
		return l
	}
	if g.lists == nil {
		g.lists = map[listKey]*list{}
	}
	l := new(list)
	g.lists[key] = l
	g.add(s, statement{predicate: predicate, value: item.Value{Span: span}, list: l})
	return l
}

func (g *graph) extend(l *list, member statement) {
	if g.afford(&member) {
		l.members = append(l.members, member)
	}
}
