package format

import (
	"slices"
	"strconv"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/rdf"
)

var customaryPrefixes = map[string]string{
	"https://schema.org/": "schema",
	"http://schema.org/":  "schema",
	rdf.Namespace:         "rdf",
	lexical.XSD:           "xsd",
	"http://www.w3.org/1999/xhtml/microdata#": "md",
	"http://microformats.org/profile/hcard#":  "hcard",
	"http://data-vocabulary.org/":             "dv",
	"http://ogp.me/ns#":                       "og",
	"http://purl.org/dc/terms/":               "dcterms",
	"http://purl.org/dc/elements/1.1/":        "dc",
	"http://xmlns.com/foaf/0.1/":              "foaf",
}

// maxPrefixes keeps the search for one short. Later namespaces are written in full.
const maxPrefixes = 24

type prefix struct{ name, namespace string }

type turtleEncoder struct {
	*encoder
	prefixes []prefix
}

// https://www.w3.org/TR/turtle/
func (e *encoder) turtle() {
	t := turtleEncoder{encoder: e}
	for r := range e.roots() {
		if e.putByte('\n'); isAnonymous(r) {
			e.put("[]")
		} else {
			e.putTerm(&r.Subject, e.putIRI)
		}
		t.statements(r.Statements, 1)
		e.put(" .\n")
	}
	t.declarePrefixes()
}

// declarePrefixes puts the prefixes that were used before the statements.
func (t *turtleEncoder) declarePrefixes() {
	var header []byte
	for _, p := range t.prefixes {
		header = append(header, "@prefix "+p.name+": <"+p.namespace+"> .\n"...)
	}
	t.out = slices.Insert(t.out, 0, header...)
	for i := range t.labels {
		t.labels[i] += len(header)
	}
}

func (t *turtleEncoder) statements(statements []rdf.Statement, depth int) {
	for i := 0; i < len(statements) && t.ok(); i++ {
		s := &statements[i]
		if i > 0 && s.Predicate == statements[i-1].Predicate {
			if t.putByte(','); s.Object.Kind == rdf.Blank || s.Predicate == rdf.Type {
				t.putByte(' ')
			} else {
				t.newline(depth + 1)
			}
			t.object(s, depth)
			continue
		}
		if i > 0 {
			t.put(" ;")
		}
		if i == 0 && depth == 1 && s.Predicate == rdf.Type {
			t.putByte(' ')
		} else {
			t.newline(depth)
		}
		if s.Predicate == rdf.Type {
			t.putByte('a')
		} else {
			t.putName(s.Predicate)
		}
		t.putByte(' ')
		t.object(s, depth)
	}
}

func (t *turtleEncoder) object(s *rdf.Statement, depth int) {
	switch r := t.embed(&s.Object, depth); {
	case r == nil && s.Object.Kind == rdf.IRI && s.Predicate != rdf.Type:
		t.putIRI(s.Object.Value)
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

// putName writes an IRI with a prefix where it can.
func (t *turtleEncoder) putName(iri string) {
	namespace, name := splitIRI(iri)
	at := slices.IndexFunc(t.prefixes, func(p prefix) bool { return p.namespace == namespace })
	if name == "" || at < 0 && len(t.prefixes) == maxPrefixes {
		t.putIRI(iri)
		return
	}
	if at < 0 {
		at = len(t.prefixes)
		t.prefixes = append(t.prefixes, prefix{t.newPrefix(namespace), namespace})
	}
	t.put(t.prefixes[at].name)
	t.putByte(':')
	t.put(name)
}

func (t *turtleEncoder) newPrefix(namespace string) string {
	stem := customaryPrefixes[namespace]
	if stem == "" && namespace == t.doc.Base+"#" {
		stem = "page"
	} else if stem == "" {
		stem = "ns"
	}
	name := stem
	for n := 2; slices.ContainsFunc(t.prefixes, func(p prefix) bool { return p.name == name }); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}
