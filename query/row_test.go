package query_test

import (
	"fmt"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

func TestRow(t *testing.T) {
	page := `<title>Hats</title><meta name=keywords content=wool><meta property=og:image content=/h.png>
		<meta property=og:image:width content=4><meta name=DC.Date.Issued content=2020>` +
		pagetest.Thing("Product", `"name":"Hat","brand":{"name":"Acme"},"offers":[
			{"sku":["S","S2"],"price":10,"seller":{"name":"A"}},
			{"sku":"M"},
			{"sku":"L","lowPrice":12,"seller":[{"name":"B","url":"/b"},{"name":"C"}]}],
			"weight":{"@type":"QuantitativeValue","minValue":1,"maxValue":2}`)
	for list, want := range map[string]string{
		"offers.price":            `[["10"]]`,
		"offers.sku,offers.price": `[["S" "S2" "M" "L"] ["10" "" "" ""]]`,
		"offers.sku,name,cost=offers.price|offers.lowPrice": `[["S" "S2" "M" "L"] ["Hat"] ["10" "" "" "12"]]`,
		"offers.seller.name,offers.seller.url":              `[["A" "" "B" "C"] ["" "" "https://h.example/b" ""]]`,
		"brand.name,brand.url,brand":                        `[["Acme"] [] ["Acme"]]`,
		"x=color|brand|name,y=offers.mpn|name,offers.price": `[["Acme"] ["Hat"] ["10"]]`,
		"og:image,og:image:width,og:title|page:title":       `[["https://h.example/h.png"] ["4"] ["Hats"]]`,
		"meta:keywords,DC.Date.Issued,weight":               `[["wool"] ["2020"] ["1-2"]]`,
	} {
		options := pagetest.Tidy()
		options.Types = []string{"Product"}
		for _, text := range query.SplitFields(list) {
			options.Fields = append(options.Fields, fixture.Must(query.ParseField(text)))
		}
		doc := pagetest.Extract(t, page, options)
		row := query.NewWalker(doc, limit.Set{}).Row(options.Fields, doc.Items[0])
		if got := fmt.Sprintf("%q", row); got != want {
			t.Errorf("%s gives %s, want %s", list, got, want)
		}
	}
}

func TestFieldsThatCannotBeParsed(t *testing.T) {
	for _, text := range []string{
		"", "a.", "a..b", "=a", "a=", "a|", "offers[0].price", "offers/price", "offers.*", "first name", "$.name",
		"@id.name", "@context", "<a", "<a>b", "<>", "page:body", "og:image[0]", "a=b=c",
	} {
		if field, err := query.ParseField(text); err == nil {
			t.Errorf("%q is taken for %v", text, field)
		}
	}
}

func TestFieldName(t *testing.T) {
	for text, want := range map[string]string{"a.b": "a.b", "cost = a | b": "cost", "<urn:x?a=b>": "<urn:x?a=b>"} {
		if got := fixture.Must(query.ParseField(text)).Name(); got != want {
			t.Errorf("%q is named %q", text, got)
		}
	}
}
