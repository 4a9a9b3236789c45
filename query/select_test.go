package query_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/query"
)

func TestTypesAndFields(t *testing.T) {
	page := pagetest.Script(`{"@context":"https://schema.org","@graph":[
		{"@type":"WebPage","mainEntity":{"@type":"Recipe","@id":"#r","name":"Soup",
			"author":[{"@id":"#jo"},"Al"],"image":{"@id":"#i"},"recipeInstructions":[
				{"@type":"HowToSection","name":"S","itemListElement":[{"text":"Boil"},{"text":"Stir"}]},"Eat"]}},
		{"@id":"#jo","@type":"Person","name":"Jo","knows":{"@id":"#jo"}},
		{"@id":"#i","@type":"ImageObject","name":"x","url":"/i.png"},
		{"@id":"#r","@type":"Recipe","name":"Soup","recipeYield":4},{"@id":"#r","@type":"Recipe","name":"Stew"}]}`) +
		pagetest.Scope("Recipe", `<b itemprop=name>Pie</b><a itemprop=author href=/cy>Cy</a>
			<i itemprop=ingredients>salt</i><i itemprop="http://v.example/a.b">c</i>`)
	options := pagetest.Tidy()
	options.Types = []string{"HowTo"}
	doc := pagetest.Extract(t, page, options)
	for path, want := range map[string]string{
		"name":                    "Soup/Stew/Pie",
		"recipeYield":             "4//",
		"author.name":             "Jo,Al//Cy",
		"author.knows.knows.name": "Jo//",
		"author":                  "Jo,Al//https://h.example/cy",
		"image":                   "https://h.example/i.png//",
		"recipeInstructions":      "Boil,Stir,Eat//",
		"ingredients":             "//salt",
		"<http://v.example/a.b>":  "//c",
		"@id":                     "https://h.example/#r/https://h.example/#r/",
		"author.@type":            "https://schema.org/Person//",
	} {
		var rows []string
		for _, it := range doc.Items {
			rows = append(rows, strings.Join(fixture.Must(query.ParseField(path)).Strings(it), ","))
		}
		if got := strings.Join(rows, "/"); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}
