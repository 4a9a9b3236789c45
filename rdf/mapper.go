package rdf

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// NewGraph maps a document to RDF. For an extracted document the only error is a *limit.Error.
// One that was built by hand is also refused for a nil item, a relative IRI or an ill-formed language tag.
func NewGraph(doc *item.Document, options Options) (*Graph, error) {
	g := new(Graph)
	if err := g.Load(doc, options); err != nil {
		return nil, err
	}
	return g, nil
}

// Load is [NewGraph] into an existing graph, whose memory it reuses.
func (g *Graph) Load(doc *item.Document, options Options) error {
	g.Resources = g.Resources[:0]
	if doc == nil {
		return errors.New("the document is nil")
	}
	if err := options.Mapping.check(); err != nil {
		return err
	}
	m := &g.mapper
	m.reset(g, doc, options)
	g.Name = m.iri(cmp.Or(doc.IRI, doc.Address, noAddress))
	m.baseIRI = cmp.Or(doc.Base, g.Name)
	m.mapTopLevel()
	for len(m.pending) > 0 && m.ok() {
		next := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		from := len(m.pending)
		m.describe(next)
		slices.Reverse(m.pending[from:])
	}
	if !m.ok() {
		g.Resources = nil
		return m.meter.Err()
	}
	g.dropRepeats()
	return nil
}

// noAddress is where a hand-built document is if it does not say, as with an extracted one.
const noAddress = "https://page.invalid/"

// https://www.w3.org/TR/microdata-rdf/#generate-the-triples
type mapper struct {
	Options
	graph   *Graph
	doc     *item.Document
	meter   budget.Meter
	baseIRI string
	base    *weburl.Base // made when it is first needed

	resources    map[*item.Item]int32
	named        map[string]int32 // the resources that have an IRI or a blank node's label
	inheriting   map[visit]bool   // the visits to items that set no vocabulary
	types        map[string]*itemType
	vocabularies map[vocabularyKey]*vocabulary
	pending      []visit
	statements   []Statement // backs those of the resources

	// What was last asked for is likely to be asked for next.
	lastType                   *itemType
	lastPredicate              *predicate
	lastDatatype, lastLanguage string
}

// A visit is an item that is to be described in one vocabulary.
type visit struct {
	item       *item.Item
	resource   int32
	vocabulary *vocabulary
}

func (m *mapper) reset(g *Graph, doc *item.Document, options Options) {
	*m = mapper{
		Options:       options,
		graph:         g,
		doc:           doc,
		meter:         budget.For(options.Limits),
		resources:     emptied(m.resources),
		named:         emptied(m.named),
		inheriting:    emptied(m.inheriting),
		types:         emptied(m.types),
		vocabularies:  emptied(m.vocabularies),
		pending:       m.pending[:0],
		statements:    m.statements[:0],
		lastType:      new(itemType),
		lastPredicate: new(predicate),
	}
}

func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	clear(m)
	return m
}

// ok reports whether mapping may go on.
func (m *mapper) ok() bool { return m.meter.Spend(0, 0) }

func (m *mapper) mapTopLevel() {
	untyped := m.vocabulary(vocabularyKey{})
	if m.Mapping == W3C || len(m.doc.Items) == 0 {
		for _, it := range m.doc.Items {
			m.visit(it, untyped)
		}
	} else {
		page := m.namedResource(m.graph.Name)
		values := make([]item.Value, len(m.doc.Items))
		for i, it := range m.doc.Items {
			values[i] = item.Value{Kind: item.Nested, Item: it}
		}
		m.meter.Spend(-len(values), 0) // they are not values of the page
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
	if it == nil {
		m.meter.Stop(errors.New("the document has a nil item"))
		return m.addResource(Term{Kind: Blank})
	}
	resource, known := m.resources[it]
	if !known {
		resource = m.newSubject(it)
		m.resources[it] = resource
	}
	v := visit{it, resource, m.ownVocabulary(it)}
	if v.vocabulary == nil {
		v.vocabulary = inherited
		known = m.inheriting[v]
		m.inheriting[v] = true
	}
	if !known {
		m.pending = append(m.pending, v)
	}
	return resource
}

func (m *mapper) newSubject(it *item.Item) int32 {
	switch {
	case it.IRI != "":
		return m.namedResource(m.iri(it.IRI))
	case isBlankLabel(it.ID):
		return m.namedResource(it.ID)
	}
	return m.addResource(Term{Kind: Blank})
}

func isBlankLabel(id string) bool { return strings.HasPrefix(id, "_:") }

// namedResource returns the one resource of an IRI, or of a blank node's label.
func (m *mapper) namedResource(name string) int32 {
	if resource, known := m.named[name]; known {
		return resource
	}
	subject := Term{Value: name}
	if isBlankLabel(name) {
		subject = Term{Kind: Blank}
	}
	resource := m.addResource(subject)
	m.named[name] = resource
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
		} else if v.item.Syntax == item.JSONLD && isBlankLabel(written) {
			m.mention(next(Type), m.namedResource(written))
		}
	}
	for i := range v.item.Properties {
		property := &v.item.Properties[i]
		p := m.predicate(v.vocabulary, property.Name)
		if !m.meter.Spend(0, len(p.iri)) {
			return
		}
		for rest := property.Values; len(rest) > 0; {
			object := next(p.iri)
			rest = m.setNextObject(object, rest, v.vocabulary)
			for _, implied := range p.implied {
				same := next(implied)
				if object.Kind == Blank {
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
	for i := range v.item.Reverse {
		property := &v.item.Reverse[i]
		p := m.predicate(v.vocabulary, property.Name)
		if !m.meter.Spend(0, len(p.iri)) {
			return
		}
		for j := range property.Values {
			var subject Term
			m.setObject(&subject, &property.Values[j], v.vocabulary)
			resource := subject.Node
			switch subject.Kind {
			case Literal:
				continue
			case IRI:
				resource = m.namedResource(subject.Value)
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
	m.meter.Spend(0, n*shortestTriple)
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
