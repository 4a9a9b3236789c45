package query_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

func TestPathsFromThePage(t *testing.T) {
	page := `<title>Tea</title><meta property=og:image content=/a.png><meta property=og:image:width content=9>
		<meta name=Keywords content=leaf><b itemprop=price>4</b><a class=more href=/b data-n=7>More</a>
		<script id=state type=application/json>{"sizes":[{"code":"s"},{"code":"m"}],"a|b":true}</script>
		<aside><time>2001-01-01</time></aside><h1>On tea</h1><time>2002-02-02</time>
		<article><time datetime=2003-03-03></time><a rel=author>A. One</a></article>` +
		pagetest.Thing("BreadcrumbList", `"itemListElement":[{"position":2,"name":"Green"},{"position":1,"name":"Teas"}]`) +
		pagetest.Thing("Event", `"location":[{"@type":"VirtualLocation","name":"Web"},{"@type":"Park","name":"Lawn"}]`)
	for written, want := range map[string]string{
		"page:title":                     "Tea",
		"page:address":                   "https://h.example/tea",
		"page:dateline":                  "2002-02-02",
		"page:time":                      "2003-03-03",
		"page:author":                    "A. One",
		"page:breadcrumbs":               "Teas,Green",
		"og:image":                       "https://h.example/a.png",
		"og:image:width":                 "9",
		"meta:KEYWORDS":                  "leaf",
		"itemprop:price":                 "4",
		"location[Place].name":           "Lawn",
		"css(.none) | css(h1, .more)":    "More,On tea",
		"css(.more)@href":                "https://h.example/b",
		"css(.more)@DATA-N":              "7",
		"css(#state).json(sizes.#.code)": "s,m",
		"css(#state).json(sizes.1.code)": "m",
		"css(#state).json(a|b)":          "true",
		"css(#state).json(sizes.0)":      "",
	} {
		field := fixture.Must(query.ParseField(written))
		doc := pagetest.Extract(t, page, itemgraph.Options{Address: "https://h.example/tea", Fields: []query.Field{field}})
		event := query.Select(doc, fixture.Must(query.ParseTypes("Event"))...)[0]
		if got := strings.Join(query.NewWalker(doc, limit.Set{}).Strings(field, event), ","); got != want {
			t.Errorf("%s is %q, want %q", written, got, want)
		}
	}
}
