package rdf

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// NewGraph maps a document to RDF. The only error is a [*limit.Error].
func NewGraph(doc *item.Document, options Options) (*Graph, error) {
	g := new(Graph)
	if err := g.Load(doc, options); err != nil {
		return nil, err
	}
	return g, nil
}

// Load is [NewGraph] into an existing graph, whose memory it reuses.
func (g *Graph) Load(doc *item.Document, options Options) error {
	m := &g.mapper
	m.reset(g, doc, options)
	m.mapTopLevel()
	for len(m.pending) > 0 && !m.overLimit() {
		next := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		from := len(m.pending)
		m.describe(next)
		slices.Reverse(m.pending[from:])
	}
	if m.overLimit() {
		g.Resources = nil
	}
	if m.values < 0 {
		return options.Limits.Exceeded(limit.Values)
	} else if m.bytes < 0 {
		return options.Limits.Exceeded(limit.ResultSize)
	}
	return nil
}

// https://www.w3.org/TR/microdata-rdf/#generate-the-triples
type mapper struct {
	Options
	graph *Graph
	doc   *item.Document
	base  *weburl.Base

	resources     map[*item.Item]int32
	labelled      map[string]int32 // JSON-LD's named blank nodes
	inheriting    map[visit]bool   // the visits to items that set no vocabulary
	types         map[string]*itemType
	vocabularies  map[vocabularyKey]*vocabulary
	lastType      *itemType
	lastPredicate *predicate
	pending       []visit
	statements    []Statement // backs those of the resources

	values, bytes int // left of the limits
}

// A visit is an item that is to be described in one vocabulary.
type visit struct {
	item       *item.Item
	resource   int32
	vocabulary *vocabulary
}

func (m *mapper) reset(g *Graph, doc *item.Document, options Options) {
	g.Resources = g.Resources[:0]
	m.Options, m.graph, m.doc, m.base = options, g, doc, nil
	m.pending, m.statements, m.lastType, m.lastPredicate = m.pending[:0], m.statements[:0], new(itemType), new(predicate)
	m.values, m.bytes = options.Limits.Max(limit.Values), options.Limits.Max(limit.ResultSize)
	m.resources, m.labelled, m.inheriting = emptied(m.resources), emptied(m.labelled), emptied(m.inheriting)
	m.types, m.vocabularies = emptied(m.types), emptied(m.vocabularies)
}

func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (m *mapper) overLimit() bool { return m.values|m.bytes < 0 }

func (m *mapper) mapTopLevel() {
	untyped := m.vocabulary(vocabularyKey{})
	if m.Mapping == W3C || len(m.doc.Items) == 0 {
		for _, it := range m.doc.Items {
			m.visit(it, untyped)
		}
	} else {
		page, values := m.addResource(Term{Value: m.doc.IRI}), make([]item.Value, len(m.doc.Items))
		for i, it := range m.doc.Items {
			values[i] = item.Value{Kind: item.Nested, Item: it}
		}
		m.values += len(values) // they are not values of the page
		said := m.reserve(1)[:1]
		said[0].Predicate = PageItem
		m.setNextObject(&said[0].Object, values, untyped)
		m.store(page, said)
	}
	slices.Reverse(m.pending)
}

func (m *mapper) addResource(subject Term) int32 {
	index := int32(len(m.graph.Resources))
	if subject.Kind == Blank {
		subject.Node = index
	}
	m.graph.Resources = append(m.graph.Resources, Resource{Subject: subject})
	return index
}

// visit returns an item's resource, and sees that the item is described once
// for each vocabulary that it has or inherits.
func (m *mapper) visit(it *item.Item, inherited *vocabulary) int32 {
	resource, known := m.resources[it]
	if !known {
		resource = m.newSubject(it)
		m.resources[it] = resource
	}
	v := visit{it, resource, m.ownVocabulary(it)}
	if v.vocabulary == nil {
		v.vocabulary = inherited
		known, m.inheriting[v] = m.inheriting[v], true
	}
	if !known {
		m.pending = append(m.pending, v)
	}
	return resource
}

func (m *mapper) newSubject(it *item.Item) int32 {
	switch {
	case it.IRI != "":
		return m.addResource(Term{Value: it.IRI})
	case isBlankLabel(it.ID):
		return m.labelledBlank(it.ID)
	}
	return m.addResource(Term{Kind: Blank})
}

func isBlankLabel(id string) bool { return strings.HasPrefix(id, "_:") }

func (m *mapper) labelledBlank(label string) int32 {
	resource, ok := m.labelled[label]
	if !ok {
		resource = m.addResource(Term{Kind: Blank})
		m.labelled[label] = resource
	}
	return resource
}

// mention sets an object to a resource's subject.
func (m *mapper) mention(object *Term, resource int32) {
	r := &m.graph.Resources[resource]
	r.Mentions++
	*object = r.Subject
}

// Terms are large, so from here on they are filled in where they will stay.

func (m *mapper) describe(v visit) {
	expected := len(v.item.Types)
	for i := range v.item.Properties {
		expected += len(v.item.Properties[i].Values)
	}
	said := m.reserve(expected)
	next := func(predicate string) *Term {
		said = slices.Grow(said, 1)[:len(said)+1]
		said[len(said)-1].Predicate = predicate
		return &said[len(said)-1].Object
	}
	for _, written := range v.item.Types {
		if iri := m.itemType(written).iri; iri != "" {
			next(Type).set(IRI, iri, "", "")
		}
	}
	for i := 0; i < len(v.item.Properties) && !m.overLimit(); i++ {
		property := &v.item.Properties[i]
		p := m.predicate(v.vocabulary, property.Name)
		m.bytes -= len(p.iri)
		for rest := property.Values; len(rest) > 0; {
			object := next(p.iri)
			rest = m.setNextObject(object, rest, v.vocabulary)
			for _, implied := range p.implied {
				if same := next(implied); object.Kind == Blank {
					m.mention(same, object.Node)
				} else {
					*same = *object
				}
			}
		}
	}
	m.store(v.resource, said)
	m.describeReverse(v)
}

// https://www.w3.org/TR/microdata-rdf/#reverse-itemprop
func (m *mapper) describeReverse(v visit) {
	for i := 0; i < len(v.item.Reverse) && !m.overLimit(); i++ {
		property := &v.item.Reverse[i]
		p := m.predicate(v.vocabulary, property.Name)
		m.bytes -= len(p.iri)
		for j := range property.Values {
			var subject Term
			m.setObject(&subject, &property.Values[j], v.vocabulary)
			resource := subject.Node
			switch subject.Kind {
			case Literal:
				continue
			case IRI:
				resource = m.addResource(subject)
			case Blank:
				m.graph.Resources[resource].Mentions-- // it is not an object after all
			}
			said := m.reserve(1)[:1]
			said[0].Predicate = p.iri
			m.mention(&said[0].Object, v.resource)
			m.store(resource, said)
		}
	}
}

// reserve returns an empty slice with room for n statements, which may hold an earlier graph's.
func (m *mapper) reserve(n int) []Statement {
	m.bytes -= n * shortestTriple
	if n > cap(m.statements)-len(m.statements) {
		m.statements = make([]Statement, 0, max(2*cap(m.statements), n, 32))
	}
	from := len(m.statements)
	m.statements = m.statements[:from+n]
	return m.statements[from : from : from+n]
}

func (m *mapper) store(resource int32, statements []Statement) {
	if r := &m.graph.Resources[resource]; len(r.Statements) == 0 {
		r.Statements = statements
	} else {
		r.Statements = append(r.Statements, statements...)
	}
}

// shortestTriple is a floor on the bytes that any format spends on a triple.
// Types are not values, so only this stops a shared item from repeating many of them.
const shortestTriple = 32
