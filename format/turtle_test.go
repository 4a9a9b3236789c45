package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

func TestTurtleDeclaresEachPrefixOnce(t *testing.T) {
	var docs []*item.Document
	const pages = 1100 // more vocabularies than a file has prefixes for
	for i := range pages {
		docs = append(docs, extract(fixture.Product("a")+
			fmt.Sprintf(`<p itemscope itemid=/%d itemtype=https://v.example/%[1]d/T><b itemprop=n>x</b></p>`, i)+
			`<p itemscope itemtype=http://schema.org/Thing>`))
	}
	out := fixture.Must(write(format.Turtle, format.Options{}, docs...))
	graph, err := readTurtle(out) // which refuses a second declaration
	want := fixture.Must(fixture.ParseGraph(fixture.Must(write(format.NTriples, format.Options{}, docs...))))
	if err != nil || graph.Difference(want) != "" {
		t.Fatalf("%v %s", err, graph.Difference(want))
	}
	declared := strings.Count(out, "@prefix")
	if declared >= pages || strings.Count(out, " a schema:Product") != pages {
		t.Errorf("%d prefixes in %.1000s", declared, out)
	}
}

func TestTurtleWritesBareWhatStaysTheSameLiteral(t *testing.T) {
	for _, c := range []struct {
		text, datatype string
		bare           bool
	}{
		{"-007", lexical.Integer, true}, {"4.50", lexical.Decimal, true}, {"1.5E0", lexical.Double, true},
		{"true", lexical.Boolean, true}, {"1", lexical.Boolean, false}, {"4", lexical.Decimal, false},
		{"4.", lexical.Decimal, false}, {"4.5", lexical.Double, false}, {"INF", lexical.Double, false},
	} {
		value := item.Value{Kind: item.Typed, Text: c.text, Detail: &item.Detail{Datatype: c.datatype}}
		it := &item.Item{Properties: []item.Property{{Name: "urn:p", Values: []item.Value{value}}}}
		out := fixture.Must(write(format.Turtle, format.Options{}, &item.Document{Items: []*item.Item{it}}))
		if strings.HasSuffix(out, " "+c.text+" .\n") != c.bare {
			t.Errorf("%s of %s gives %s", c.text, c.datatype, out)
		}
	}
}
