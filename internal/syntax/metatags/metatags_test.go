package metatags_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

func TestMetaTags(t *testing.T) {
	const page = `<meta property="og:title" content="T"><meta name="description" content="no">
		<meta name="OG:image" content="/a.png"><meta property="og:image:url" content="/a.png">
		<meta property="og:image:width" content="4"><meta property="og:image" content="/b.png">
		<meta property="og:locale:alternate" content="fr_FR">
		<meta property="article:tag" content="x"><meta property="article:tag" content="y">
		<meta name="twitter:card" value="summary">
		<meta name="DC.Title" content="D"><meta name="DC.Date.Issued" content="2020">
		<link rel="dcterms.source" href="/s">`
	doc := pagetest.Extract(t, page, itemgraph.Options{Address: "https://h.example/", Syntax: item.Meta})
	want := "{type:[http://ogp.me/ns#],{title:[T]," +
		"image:[{{url:[https://h.example/a.png],width:[4]}},https://h.example/b.png]," +
		"http://ogp.me/ns#locale:alternate:[fr_FR],http://ogp.me/ns/article#tag:[x,y]}}," +
		"{type:[https://dev.twitter.com/cards#],{card:[summary]}}," +
		"{type:[http://purl.org/dc/terms/],{title:[D],issued:[2020],source:[https://h.example/s]}}"
	if got := pagetest.Brief(t, doc); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	triples := pagetest.Write(t, format.NTriples, doc)
	if !strings.Contains(triples, `<http://ogp.me/ns#image:width> "4"`) {
		t.Errorf("got %s", triples)
	}
}

func TestOneElementWithSeveralNames(t *testing.T) {
	const page = `<meta property="twitter:title og:title" name="twitter:title" content="T">`
	got := pagetest.Brief(t, pagetest.Extract(t, page, itemgraph.Options{Syntax: item.Meta}))
	if got != "{type:[https://dev.twitter.com/cards#],{title:[T]}},{type:[http://ogp.me/ns#],{title:[T]}}" {
		t.Errorf("got %s", got)
	}
}
