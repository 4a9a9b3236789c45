package view

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
)

func describe(t *testing.T, html string, reading itemgraph.Options) *Page {
	t.Helper()
	reading.Syntax = item.AllSyntaxes
	page, err := Describe(t.Context(), job.Input{HTML: []byte(html)}, reading)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func block(members string) string {
	return `<script type="application/ld+json">{"@context": "https://schema.org", ` + members + `}</script>`
}

func mainTypes(page *Page) (types []string) {
	for _, number := range page.Listing.Main {
		types = append(types, page.Listing.Items[number].Types...)
	}
	return types
}

func TestSubject(t *testing.T) {
	article := block(`"@type": "Article", "headline": "Soup"`)
	business := block(`"@type": "Restaurant", "name": "The Ladle"`)
	film := "<title>Up</title>" + block(`"@type": "Movie", "name": "Up"`)
	films := block(`"@type": "CollectionPage", "name": "Films"`)
	nested := block(`"@type": "WebPage", "mainEntity": {"@type": "Product", "name": "Lamp"}`)
	for _, c := range []struct{ name, html, main, kind string }{
		{"a recipe in an article", article + block(`"@type": "Recipe", "name": "Soup"`), "Recipe", "recipe"},
		{"an article by a business", business + article, "Article", "article"},
		{"a business alone", business, "Restaurant", "business"},
		{"a nested thing", nested, "Product", "product"},
		{"a type with no table", film, "Movie", "preview"},
		{"a trail alone", "<title>Up</title>" + block(`"@type": "BreadcrumbList", "name": "Up"`), "", "preview"},
		{"a listing", films + film, "", "listing"},
		{"tags alone", `<meta property=og:type content=article><meta property=og:title content=Soup>`, "", "article"},
	} {
		for _, reading := range []itemgraph.Options{{}, {Strict: true}, {Tidy: true}} {
			page := describe(t, c.html, reading)
			main := strings.Join(mainTypes(page), ",")
			if kind := page.Summary.Row.Kind; main != c.main || kind != c.kind {
				t.Errorf("%s: got %q in the %s table, want %q in the %s table", c.name, main, kind, c.main, c.kind)
			}
		}
	}
}

func TestCaptionNamesABareValue(t *testing.T) {
	for members, want := range map[string]string{
		`"reviewCount": 62, "ratingValue": 5`: "ratingValue: 5",
		`"reviewCount": 62`:                   "reviewCount: 62",
		`"price": 5, "name": "Lamp"`:          "Lamp",
	} {
		page := describe(t, block(`"@type": "Thing", `+members), itemgraph.Options{})
		if got := page.Listing.Items[0].Caption; got != want {
			t.Errorf("%s: got %q, want %q", members, got, want)
		}
	}
}

func TestItemsInALoopKeepTheirNames(t *testing.T) {
	const html = `<div itemscope itemref=a><b itemprop=name>Museum</b></div>
		<div id=a itemprop=next itemscope itemref=b><b itemprop=name>Hall</b></div>
		<div id=b itemprop=next itemscope itemref=a><b itemprop=name>Gallery</b></div>`
	for policy, want := range map[itemgraph.LoopPolicy]string{
		itemgraph.Prune: "Museum Hall (Gallery)",
		itemgraph.Keep:  "Museum Hall Gallery",
	} {
		var captions []string
		for _, it := range describe(t, html, itemgraph.Options{Loops: policy}).Listing.Items {
			if it.Outside {
				it.Caption = "(" + it.Caption + ")"
			}
			captions = append(captions, it.Caption)
		}
		if got := strings.Join(captions, " "); got != want {
			t.Errorf("%v: got %q, want %q", policy, got, want)
		}
	}
	rejected := describe(t, html, itemgraph.Options{Loops: itemgraph.Reject})
	if rejected.Rejection == "" || len(rejected.Findings.Messages) == 0 {
		t.Errorf("a rejected page must say why, and still be linted: %+v", rejected)
	}
}

func TestMainThingIsTheLastToBeCut(t *testing.T) {
	others := strings.Repeat("<p itemscope><b itemprop=a>x</b></p>", maxListed)
	html := others + block(`"@type": "Product", "name": "Lamp", "offers": {"@type": "Offer", "price": 5}`)
	page := describe(t, html, itemgraph.Options{})
	if !page.Listing.Cut || page.Listing.Items[1].Caption != "price: 5" || len(page.Listing.Items[1].Values) != 1 {
		t.Errorf("cut: %v, second item: %+v", page.Listing.Cut, page.Listing.Items[1])
	}
	if got, want := page.Summary.Types[0], (count{"(no type)", maxListed}); got != want {
		t.Errorf("got %v, want %v: counts are of the whole page", got, want)
	}
}
