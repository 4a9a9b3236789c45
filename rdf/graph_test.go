package rdf_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

func extract(page string) *item.Document {
	options := itemgraph.Options{Address: "https://h.example/", Syntax: item.AllSyntaxes}
	return fixture.Must(itemgraph.Extract([]byte(page), options))
}

// brief lists a graph's triples, with each IRI cut to its last part.
func brief(g *rdf.Graph) string {
	short := func(iri string) string { return iri[strings.LastIndexAny(iri, "/#:")+1:] }
	term := func(t rdf.Term) string {
		switch t.Kind {
		case rdf.Blank:
			return fmt.Sprint("_", t.Node)
		case rdf.IRI:
			return "<" + short(t.Value) + ">"
		}
		return strings.TrimSpace(t.Value + " " + t.Lang + short(t.Datatype))
	}
	var triples []string
	for t := range g.Triples() {
		triples = append(triples, term(t.Subject)+" "+short(t.Predicate)+" "+term(t.Object))
	}
	return strings.Join(triples, ", ")
}

func TestMappings(t *testing.T) {
	const stir = `<b itemprop=step>Stir</b>`
	const named = `<p itemscope itemid=urn:a>` + stir + `</p>`
	for _, c := range []struct {
		name, page string
		mapping    rdf.Mapping
		want       string
	}{
		{
			"typed values", `<p itemscope><time itemprop=t datetime=2020></time><data itemprop=n value=1.5>`,
			rdf.W3C, "_0 t 2020 gYear, _0 n 1.5 double",
		}, {
			"a reverse property", `<p itemscope><a itemprop-reverse=of href=urn:b></a><b itemprop-reverse=of>text`,
			rdf.W3C, "<b> of _0",
		}, {
			"a repeated value", `<p itemscope>` + stir + `<b itemprop=step>Wait</b>` + stir,
			rdf.W3C, "_0 step Stir, _0 step Wait",
		}, {
			"many repeats", `<p itemscope>` + strings.Repeat(stir+`<b itemprop=other>Stir</b>`, 100),
			rdf.W3C, "_0 step Stir, _0 other Stir",
		}, {
			"languages", `<p itemscope><b itemprop=n lang=en>a</b><b itemprop=n lang=EN>a</b><b itemprop=n>a</b>`,
			rdf.W3C, "_0 n a en, _0 n a",
		}, {
			"two items with one identifier", named + named,
			rdf.W3C, "<a> step Stir",
		}, {
			"an implied type",
			`<p itemscope itemtype=https://schema.org/A><a itemprop=additionalType href=https://schema.org/A>`,
			rdf.W3C, "_0 type <A>, _0 additionalType <A>",
		}, {
			"a Collection keeps its repeats", `<p itemscope>` + stir + stir,
			rdf.Ordered, "<> item _1, _1 step _2, _2 first Stir, _2 rest _3, _3 first Stir, _3 rest <nil>",
		},
	} {
		g := fixture.Must(rdf.NewGraph(extract(c.page), rdf.Options{Mapping: c.mapping}))
		if got := brief(g); got != c.want || g.Len() != strings.Count(got, ",")+1 {
			t.Errorf("%s: got %d triples: %s", c.name, g.Len(), got)
		}
	}
}

func TestDroppedRepeatIsNoMention(t *testing.T) {
	doc := extract(`<p itemscope itemtype=https://v.example/T><b itemprop="n https://v.example/n" itemscope>`)
	if g := fixture.Must(rdf.NewGraph(doc, rdf.Options{})); g.Len() != 2 || g.Resources[1].Mentions != 1 {
		t.Errorf("got %+v", g.Resources)
	}
}

func TestLoadAfterARefusal(t *testing.T) {
	doc := extract(`<p itemscope><b itemprop="a b c">x`)
	var g rdf.Graph
	err := g.Load(doc, rdf.Options{Limits: limit.Set{Values: 2}})
	if refusal, ok := errors.AsType[*limit.Error](err); !ok || refusal.Kind != limit.Values || g.Len() > 0 {
		t.Errorf("got %v and %s", err, brief(&g))
	}
	if err := g.Load(doc, rdf.Options{Limits: limit.Set{Values: 3}}); err != nil || g.Len() != 3 {
		t.Errorf("got %v and %s", err, brief(&g))
	}
}

func TestHandBuiltDocuments(t *testing.T) {
	with := func(v item.Value) *item.Document {
		return &item.Document{Items: []*item.Item{{Properties: []item.Property{{Name: "n", Values: []item.Value{v}}}}}}
	}
	for want, doc := range map[string]*item.Document{
		"is nil":       nil,
		"nil item":     with(item.Value{Kind: item.Nested}),
		"absolute IRI": with(item.Value{Kind: item.URL, Text: "a b"}),
		"language tag": with(item.Value{Lang: "a b"}),
	} {
		if _, err := rdf.NewGraph(doc, rdf.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	g := fixture.Must(rdf.NewGraph(with(item.Value{Kind: item.URL, Text: "urn:a b"}), rdf.Options{}))
	if s := g.Resources[0].Statements[0]; s.Predicate != "https://page.invalid/#n" || s.Object.Value != "urn:a%20b" {
		t.Errorf("got %+v", s)
	}
}

func TestMappingAsText(t *testing.T) {
	for _, want := range []rdf.Mapping{rdf.W3C, rdf.Ordered} {
		got := 1 - want
		if err := got.UnmarshalText(fixture.Must(want.MarshalText())); err != nil || got != want {
			t.Errorf("%v came back as %v (%v)", want, got, err)
		}
		if got.UnmarshalText([]byte("other")) == nil || got != want {
			t.Errorf("an unknown name gave %v", got)
		}
	}
	if _, err := rdf.Mapping(2).MarshalText(); err == nil {
		t.Error("an unknown mapping has a name")
	}
}
