package rdf_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/rdf"
)

func TestRegistry(t *testing.T) {
	registry := fixture.Must(rdf.ParseRegistry([]byte("\uFEFF" + `{"@comment": "x", "http://v.example/": {},
		"http://v.example/deep": {"properties": {
			"n": {"subPropertyOf": ["urn:a", "urn:b"], "equivalentProperty": "urn:c"}}}}`)))
	doc := extract(`<p itemscope itemtype=http://v.example/deep/T><b itemprop=n>x`)
	var predicates []string
	for triple := range fixture.Must(rdf.NewGraph(doc, rdf.Options{Registry: registry})).Triples() {
		predicates = append(predicates, triple.Predicate)
	}
	want := []string{rdf.Type, "http://v.example/deep#n", "urn:a", "urn:b", "urn:c"}
	if !slices.Equal(predicates, want) {
		t.Errorf("got %q", predicates)
	}
	for text, want := range map[string]string{
		`[]`:        "JSON object",
		`{"v": {}}`: `"v": not an absolute URL`,
		`{"urn:v": {"properties": {"n": {"subPropertyOf": "a b"}}}}`: "not an absolute IRI",
	} {
		if _, err := rdf.ParseRegistry([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
