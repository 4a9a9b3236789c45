package main

import (
	"io"
	"strings"
	"testing"
)

func TestGenerate(t *testing.T) {
	release := strings.NewReplacer(
		"<s:", "<"+namespace,
		" a ", " <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> ",
		"<rdf:", "<http://www.w3.org/1999/02/22-rdf-syntax-ns#",
		"<rdfs:", "<http://www.w3.org/2000/01/rdf-schema#",
	).Replace(`
<s:Thing> a <rdfs:Class> .
<s:Enumeration> a <rdfs:Class> .
<s:Care> a <s:Enumeration> .
<s:Care> <rdfs:subClassOf> <s:Thing> .
<s:Care> <rdfs:subClassOf> <https://other.example/Care> .
<s:field> a <rdf:Property> .
<s:field> <s:rangeIncludes> <s:Enumeration> .
`)
	var out strings.Builder
	if err := generate(&out, strings.NewReader(release), "1.0"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`const Release = "1.0"`,
		`"Care", Kind: Type, Parents: []*Term{&tThing}}`,
		`"Care", Kind: Member, Parents: []*Term{&tEnumeration}}`,
		`Kind: Property, Ranges: []*Term{&tEnumeration}, Expects: Enumeration}`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in\n%s", want, &out)
		}
	}
	if generate(io.Discard, strings.NewReader("<html>"), "1.0") == nil {
		t.Error("a web page passed for a release")
	}
}
