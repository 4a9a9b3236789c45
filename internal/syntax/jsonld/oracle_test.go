package jsonld_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/piprate/json-gold/ld"
	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// An oracle is json-gold with schema.org's published context.
type oracle struct{ context map[string]any }

func newOracle(t testing.TB) oracle {
	var published map[string]map[string]any
	fixture.Must(0, json.Unmarshal(fixture.Read(t, "suites/schemas/schemaorgcontext.jsonld"), &published))
	return oracle{published["@context"]}
}

var word = regexp.MustCompile(`"[\w-]+`)

// triples returns a block's graph, or an error if it is invalid or has another remote context.
func (o oracle) triples(block, base string) (fixture.Graph, error) {
	var input any
	if err := json.Unmarshal([]byte(block), &input); err != nil {
		return nil, err
	}
	// Leaving out the terms that the block does not mention changes only the time taken.
	used := oracle{map[string]any{}}
	for _, name := range append(word.FindAllString(block, -1), `"@vocab`, `"schema`, `"rdf`) {
		if definition, ok := o.context[name[1:]]; ok {
			used.context[name[1:]] = definition
		}
	}
	options := ld.NewJsonLdOptions(base)
	options.DocumentLoader = used
	dataset, err := ld.NewJsonLdProcessor().ToRDF(input, options)
	if err != nil {
		return nil, err
	}
	graph := fixture.Graph{}
	for _, quads := range dataset.(*ld.RDFDataset).Graphs {
		for _, q := range quads {
			graph.Add(term(q.Subject), term(q.Predicate), term(q.Object))
		}
	}
	return graph, nil
}

func term(node ld.Node) string {
	switch n := node.(type) {
	case ld.IRI:
		return "<" + weburl.ToIRI(n.Value) + ">"
	case ld.Literal:
		text := fmt.Sprintf("%q", n.Value)
		if n.Language != "" {
			return text + "@" + n.Language
		} else if n.Datatype != ld.XSDString {
			return text + "^^<" + n.Datatype + ">"
		}
		return text
	}
	return node.GetValue()
}

func (o oracle) LoadDocument(url string) (*ld.RemoteDocument, error) {
	if _, ok := schemaorg.Cut(url); !ok {
		return nil, fmt.Errorf("%s is not schema.org", url)
	}
	return &ld.RemoteDocument{DocumentURL: url, Document: map[string]any{"@context": o.context}}, nil
}

func TestFeaturesMatchJSONGold(t *testing.T) {
	o := newOracle(t)
	for _, members := range []string{
		`"@type": ["Recipe", "schema:Thing", "http://v.example/T"], "id": "#r", "url": "../a",
		 "datePublished": "2020", "foaf:nick": "x"`,
		`"@graph": [{"@id": "#a", "knows": {"@id": "#b"}}, {"@id": "#b", "knows": {"@id": "#a"}}, {"@id": "#only"}]`,
		`"knows": [{"@id": "_:x"}, {"@id": "_:x", "name": "a"}, {"@id": "_:x", "email": "b"}, {}]`,
		`"value": [1, 4.50, 5.0, 1e30, -0.001, true, null, [["deep"]], {"@value": "a", "@language": "de"},
		 {"@value": "1", "@type": "xsd:int"}, {"@set": [2]}]`,
		`"step": [{"@list": ["a", "a", {"name": "b"}]}, {"@list": []}, "c",
		 {"@list": [{"@list": ["d", "e"]}, {"@list": ["f"]}]}]`,
		`"@id": "#p", "@reverse": {"author": [{"name": "Book"}, {"@id": "/other"}]}, "@included": [{"name": "beside"}]`,
		`"author": {"@context": {"@language": "fr", "ex": "http://v.example/", "name": "http://v.example/nom"},
		 "name": "a", "ex:b": {"@id": "ex:c"}}`,
		`"author": {"@context": {"@vocab": "http://v.example/"}, "@type": "Own", "name": "a", "own": "b"}`,
		`"author": {"@context": {"steps": {"@id": "http://v.example/s", "@container": "@list", "@type": "@id"}},
		 "steps": ["a", "b"], "url": "u"}`,
		`"author": {"@context": {"@base": "http://base.example/", "kind": "@type", "by": {"@reverse": "schema:author"}},
		 "@id": "i", "kind": "Book", "by": {"@id": "j"}}`,
	} {
		block := `{"@context": "https://schema.org", ` + members + `}`
		want := fixture.Must(o.triples(block, address))
		if difference := ourTriples(t, block, address).Difference(want); difference != "" {
			t.Errorf("%s\n%s", members, difference)
		}
	}
}

func TestBuiltInContextMatchesThePublishedOne(t *testing.T) {
	o := newOracle(t)
	block := map[string]any{"@context": "https://schema.org"}
	for term := range schemaorg.Terms() {
		block[term.Name] = "x"
	}
	for _, prefix := range strings.Fields("dc dct dcterms foaf gs1 og owl rdf rdfs schema skos xsd") {
		block[prefix+":x"] = "x"
	}
	text := string(fixture.Must(json.Marshal(block)))
	want := fixture.Must(o.triples(text, address))
	if difference := ourTriples(t, text, address).Difference(want); difference != "" {
		t.Error(difference)
	}
}

func TestRealBlocksMatchJSONGold(t *testing.T) {
	o := newOracle(t)
	var equal, ruled int
	for _, page := range fixture.Pages(t) {
		for _, block := range blocksOf(page.HTML) {
			want, err := o.triples(block, page.URL)
			if err != nil || !strings.Contains(block, "@context") {
				continue
			}
			got := ourTriples(t, block, page.URL)
			if got.Difference(want) == "" {
				equal++
				continue
			}
			ruled++
			want = fixture.Must(o.triples(paddedURL.ReplaceAllString(block, `"$1"`), page.URL))
			if difference := got.Difference(want); difference != "" {
				t.Errorf("%s: %s", page.Name, difference)
			}
		}
	}
	t.Logf("%d blocks are equal, and %d differ by a stated rule", equal, ruled)
	if equal == 0 {
		t.Error("no block was compared")
	}
}

func blocksOf(page []byte) (blocks []string) {
	for node := range fixture.Must(html.Parse(bytes.NewReader(page))).Descendants() {
		isBlock := node.Data == "script" && strings.Contains(fmt.Sprint(node.Attr), "application/ld+json")
		if isBlock && node.FirstChild != nil {
			blocks = append(blocks, node.FirstChild.Data)
		}
	}
	return blocks
}

// paddedURL finds the one stated rule that real blocks need: a URL that is not a valid IRI is mended, not dropped.
var paddedURL = regexp.MustCompile(`"\s*(https?://[^"\s]*)\s*"`)
