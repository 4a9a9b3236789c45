package itemgraph_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/piprate/json-gold/ld"
	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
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

func ourTriples(t testing.TB, block, base string) fixture.Graph {
	return fixture.Must(fixture.ParseGraph(write(t, format.NTriples, extract(t, script(block), itemgraph.Options{Address: base, Syntax: item.JSONLD}))))
}

func TestJSONLDFeaturesMatchJSONGold(t *testing.T) {
	o := newOracle(t)
	for _, members := range []string{
		`"@type": ["Recipe", "schema:Thing", "http://v.example/T"], "id": "#r", "url": "../a", "datePublished": "2020", "foaf:nick": "x"`,
		`"@graph": [{"@id": "#a", "knows": {"@id": "#b"}}, {"@id": "#b", "knows": {"@id": "#a"}}, {"@id": "#only"}]`,
		`"knows": [{"@id": "_:x"}, {"@id": "_:x", "name": "a"}, {"@id": "_:x", "email": "b"}, {}]`,
		`"value": [1, 4.50, 5.0, 1e30, -0.001, true, null, [["deep"]], {"@value": "a", "@language": "de"}, {"@value": "1", "@type": "xsd:int"}, {"@set": [2]}]`,
		`"step": [{"@list": ["a", "a", {"name": "b"}]}, {"@list": []}, "c", {"@list": [{"@list": ["d", "e"]}, {"@list": ["f"]}]}]`,
		`"@id": "#p", "@reverse": {"author": [{"name": "Book"}, {"@id": "/other"}]}, "@included": [{"name": "beside"}]`,
		`"author": {"@context": {"@language": "fr", "ex": "http://v.example/", "name": "http://v.example/nom"}, "name": "a", "ex:b": {"@id": "ex:c"}}`,
		`"author": {"@context": {"@vocab": "http://v.example/"}, "@type": "Own", "name": "a", "own": "b"}`,
		`"author": {"@context": {"steps": {"@id": "http://v.example/s", "@container": "@list", "@type": "@id"}}, "steps": ["a", "b"], "url": "u"}`,
		`"author": {"@context": {"@base": "http://base.example/", "kind": "@type", "by": {"@reverse": "schema:author"}}, "@id": "i", "kind": "Book", "by": {"@id": "j"}}`,
	} {
		block := `{"@context": "https://schema.org", ` + members + `}`
		if difference := ourTriples(t, block, address).Difference(fixture.Must(o.triples(block, address))); difference != "" {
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
	if difference := ourTriples(t, text, address).Difference(fixture.Must(o.triples(text, address))); difference != "" {
		t.Error(difference)
	}
}

func TestRealBlocksMatchJSONGold(t *testing.T) {
	o, equal, ruled := newOracle(t), 0, 0
	for _, page := range fixture.Pages(t) {
		for node := range fixture.Must(html.Parse(bytes.NewReader(page.HTML))).Descendants() {
			if node.Data != "script" || node.FirstChild == nil || !strings.Contains(fmt.Sprint(node.Attr), "application/ld+json") {
				continue
			}
			block := node.FirstChild.Data
			want, err := o.triples(block, page.URL)
			if err != nil || !strings.Contains(block, "@context") {
				continue
			}
			got := ourTriples(t, block, page.URL)
			if got.Difference(want) == "" {
				equal++
			} else if difference := got.Difference(fixture.Must(o.triples(paddedURL.ReplaceAllString(block, `"$1"`), page.URL))); difference == "" {
				ruled++
			} else {
				t.Errorf("%s: %s", page.Name, difference)
			}
		}
	}
	if t.Logf("%d blocks are equal, and %d differ by a stated rule", equal, ruled); equal == 0 {
		t.Error("no block was compared")
	}
}

// paddedURL finds the one stated rule that real blocks need: a URL that is not a valid IRI is mended, not dropped.
var paddedURL = regexp.MustCompile(`"\s*(https?://[^"\s]*)\s*"`)

func TestJSONLDRepairs(t *testing.T) {
	const object = `{"@context":"https://schema.org","name":"a"}`
	for _, c := range []struct{ block, want, reports string }{
		{"{\"@context\":\"https://schema.org\",\"name\":\"a\r\n\tb\"}", `{{name:[a\n\tb]}}`, "1:78 control character"},
		{"//<![CDATA[\n" + object + "\n//]]>", "{{name:[a]}}", "1:36 CDATA|3:1 JavaScript comment"},
		{"/*<![CDATA[*/" + object + "/*]]>*/", "{{name:[a]}}", "1:36 JavaScript comment"},
		{"<!--" + object + "-->", "{{name:[a]}}", "1:36 wrapper"},
		{object + ";", "{{name:[a]}}", "1:80 semicolon"},
		{`{"@context":"https://schema.org","name":["a,]",],}`, "{{name:[a,]]}}", "1:82 comma"},
		{strings.ReplaceAll(object, `"`, "&quot;"), "{{name:[a]}}", "1:37 entities"},
		{`{"@context":"https://schema.org","name":"it\'s \d"}`, `{{name:[it's \\d]}}`, "1:79 escape"},
		{object + object, "{{name:[a]}},{{name:[a]}}", "1:80 several values"},
		{" \n", "", "1:1 empty"},
		{`{"@context":"https://schema.org",` + "\n" + `"name":"a "b" c"}`, "", "2:12 not JSON"},
		{`{"@context":"https://other.example/c","@type":"T","name":"a"}`, "{type:[T],{name:[a]}}", "1:48 not fetched"},
		{`{"@context":{"name":5},"name":"a"}`, "{{name:[a]}}", "1:1 could not be applied"},
		{`{"name":"a"}`, "{{name:[a]}}", "1:36 no @context"},
	} {
		doc := extract(t, script(c.block)+fixture.Product("p"), itemgraph.Options{Syntax: item.AllSyntaxes})
		if got := brief(t, doc); got != strings.TrimPrefix(c.want+",{type:[s:Product],{name:[p]}}", ",") {
			t.Errorf("%q gives %s, want %s", c.block, got, c.want)
		}
		var reports []string
		for _, d := range doc.Diagnostics {
			reports = append(reports, fmt.Sprint(d.Span, " ", d.Message))
		}
		if got := strings.Join(reports, "|"); !regexp.MustCompile("^" + strings.NewReplacer(" ", " [^|]*", "|", `[^|]*\|`).Replace(c.reports) + "[^|]*$").MatchString(got) {
			t.Errorf("%q reports %s, want %s", c.block, got, c.reports)
		}
	}
}

func TestPositionAfterARepair(t *testing.T) {
	page := script("{&quot;a&quot;:&quot;\n\n&quot;,&quot;b&quot;:77,}")
	span := extract(t, page, itemgraph.Options{Syntax: item.JSONLD}).Items[0].Get("b").Span
	if page[span.Offset:span.End] != "77" || span.String() != "3:22" {
		t.Errorf("got %q at %v", page[span.Offset:span.End], span)
	}
}

func TestBlankLabelsBelongToTheirBlock(t *testing.T) {
	block := script(`{"@context":"https://schema.org","@id":"_:a","name":"x"}`)
	if g := fixture.Must(fixture.ParseGraph(write(t, format.NTriples, extract(t, block+block, itemgraph.Options{Syntax: item.JSONLD})))); len(g) != 2 {
		t.Errorf("got %v", g)
	}
}

func TestMetaTags(t *testing.T) {
	doc := extract(t, `<meta property="og:title" content="T"><meta name="OG:image" content="/a.png"><meta property="og:image:url" content="/a.png">
		<meta property="og:image:width" content="4"><meta property="og:image" content="/b.png"><meta property="og:locale:alternate" content="fr_FR">
		<meta property="article:tag" content="x"><meta property="article:tag" content="y"><meta name="description" content="no">
		<meta name="twitter:card" value="summary"><meta name="DC.Title" content="D"><meta name="DC.Date.Issued" content="2020"><link rel="dcterms.source" href="/s">`,
		itemgraph.Options{Address: "https://h.example/", Syntax: item.Meta})
	want := "{type:[http://ogp.me/ns#],{title:[T],image:[{{url:[https://h.example/a.png],width:[4]}},https://h.example/b.png]," +
		"http://ogp.me/ns#locale:alternate:[fr_FR],http://ogp.me/ns/article#tag:[x,y]}}," +
		"{type:[https://dev.twitter.com/cards#],{card:[summary]}},{type:[http://purl.org/dc/terms/],{title:[D],issued:[2020],source:[https://h.example/s]}}"
	if got := brief(t, doc); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if triples := write(t, format.NTriples, doc); !strings.Contains(triples, `<http://ogp.me/ns#image:width> "4"`) {
		t.Errorf("got %s", triples)
	}
}

func FuzzJSONLD(f *testing.F) {
	for _, block := range []string{
		`{"@context":"https://schema.org","@graph":[{"@id":"#a","name":{"@value":"é","@language":"fr"}},{"about":{"@list":[1,2.5,{"@id":"#a"}]}}]}`,
		`<!-- {"@context":{"a":{"@reverse":"x:a"}},"a":{"b":[true,null,]},}; -->`,
		`//<![CDATA[` + "\n" + `{&quot;name&quot;:&quot;a` + "\t" + `b&quot;} /* c */ //]]>`,
	} {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, block string) {
		page := script(block)
		doc, err := itemgraph.Extract([]byte(page), itemgraph.Options{Syntax: item.JSONLD, Encoding: "utf-8"})
		if _, refused := errors.AsType[*limit.Error](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		checkSpan := func(s item.Span) {
			if s.Offset < 0 || s.Offset > s.End || int(s.End) > len(page) || s.Line < 1 || s.Column < 1 {
				t.Errorf("%#v is not in the page", s)
			}
		}
		for _, d := range doc.Diagnostics {
			checkSpan(d.Span)
			// A < can end the script early or late.
			if d.Code == item.JSONLDRepaired && json.Valid([]byte(block)) && !strings.Contains(block, "<") {
				t.Errorf("valid JSON was repaired: %s", d.Message)
			}
		}
		for it := range doc.All() {
			checkSpan(it.Span)
			for _, p := range slices.Concat(it.Properties, it.Reverse) {
				for _, v := range p.Values {
					if checkSpan(v.Span); !utf8.ValidString(p.Name + v.Text) {
						t.Errorf("%q: %q is not UTF-8", p.Name, v.Text)
					}
				}
			}
		}
	})
}
