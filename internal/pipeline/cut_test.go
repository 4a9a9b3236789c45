package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// statements returns every text that a document states, after the name of its property.
func statements(doc *item.Document) map[string]bool {
	stated := map[string]bool{"title=" + doc.Title: true}
	var add func(it *item.Item)
	add = func(it *item.Item) {
		for _, property := range it.Properties {
			for _, v := range property.Values {
				if v.Kind == item.Nested {
					add(v.Item)
				} else {
					stated[property.Name+"="+v.Text] = true
				}
			}
		}
	}
	for _, it := range doc.Items {
		add(it)
	}
	if doc.Outline != nil {
		add(doc.Outline)
	}
	delete(stated, "title=")
	return stated
}

func TestNoCutValueIsStated(t *testing.T) {
	pages := map[string]string{
		"microdata": pagetest.Scope("Offer", `<a itemprop=name href=/lamp>Harbour Lamp</a><time itemprop=validFrom>`+
			`2020-01-13</time><b itemprop="price lowPrice">12<i>99</i><sup>50</sup></b><meta itemprop=sku content=A12>`+
			`<textarea itemprop=description>Of brass</textarea><table><tr><td itemprop=mpn>4711</table>`),
		"RDFa": `<div vocab="https://schema.org/" typeof=Offer><b property=price>12<i>99</i></b>` +
			`<b property=name datatype=rdf:XMLLiteral>A <i>lamp</i></b><b property=sku datatype=rdf:HTML>A12</b></div>`,
		"microformats": `<div class=h-product><b class=p-name>Lamp</b><b class=p-price><i class=value>12</i>` +
			`<i class=value>99</i></b><b class=u-url>/lamp</b><p class=e-description>Of brass</p></div>`,
		"JSON-LD":        pagetest.Thing("Offer", `"name":"A \"lamp\", lit","lowPrice":1299.5,"price":"1299"`),
		"meta tags":      `<meta property=og:price:amount content=1299><meta property="og:title" content="A lamp">`,
		"the page's own": pagetest.Scope("Thing", `<meta itemprop=sku content=A1>`) + `<title>Lamp</title><h1>Lamp</h1>`,
	}
	field, err := query.ParseField("name")
	if err != nil {
		t.Fatal(err)
	}
	readings := []itemgraph.Options{{}, {Strict: true}, {Tidy: true}, {Fields: []query.Field{field}}}
	for name, page := range pages {
		for i, options := range readings {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				options.Address = "https://h.example/"
				options.Syntax = item.AllSyntaxes
				whole := statements(pagetest.Extract(t, page, options))
				options.Truncated = true
				var stated map[string]bool
				for end := range len(page) + 1 {
					stated = statements(pagetest.Extract(t, page[:end], options))
					for statement := range stated {
						if !whole[statement] {
							t.Fatalf("%q is stated by %s", statement, page[:end])
						}
					}
				}
				if len(whole) == 0 || len(stated) != len(whole) {
					t.Errorf("a page that is cut after its values gives %v, want %v", stated, whole)
				}
			})
		}
	}
}

func TestMissingEndTagIsNoCut(t *testing.T) {
	const page = `<p itemscope><b itemprop=price>1299`
	for source, truncated := range map[string]bool{page: false, page + "</body></html>": true} {
		doc := pagetest.Extract(t, source, itemgraph.Options{Truncated: truncated})
		if got := pagetest.Brief(t, doc); !strings.Contains(got, "price:[1299]") {
			t.Errorf("%s gives %s", source, got)
		}
	}
}
