package outline_test

import (
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

func TestOutline(t *testing.T) {
	const page = `<html lang=en_GB><title> Walks </title><meta name=Author content="A. Writer">
		<meta name=empty content=""><link rel=icon href=/i>
		<link rel=Canonical href=/walks><svg><title>Logo</title></svg><h1>Short<br>walks</h1>`
	const own = "page:title:[Walks],page:lang:[en-GB],"
	const rest = "page:icon:[https://h.example/i],page:canonical:[https://h.example/walks],page:h1:[Short walks]"
	for syntax, want := range map[item.Syntax]string{
		item.AllSyntaxes: "{{" + own + "meta:author:[A. Writer]," + rest + "}}",
		item.JSONLD:      "{{" + own + rest + "}}",
	} {
		options := itemgraph.Options{Address: "https://h.example/", Syntax: syntax}
		options.Table = fixture.Must(table.Named("article"))
		doc := pagetest.Extract(t, page, options)
		got := pagetest.Brief(t, &item.Document{Items: []*item.Item{doc.Outline}})
		if got != want || len(doc.Items) > 0 {
			t.Errorf("%v gives %d items and\n%s, want\n%s", syntax, len(doc.Items), got, want)
		}
	}
}
