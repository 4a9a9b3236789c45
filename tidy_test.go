package itemgraph_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

var tidy = itemgraph.Options{Address: "https://h.example/", Syntax: item.AllSyntaxes, Tidy: true}

func recipe(inner string) string {
	return `<div itemscope itemtype="http://www.schema.org/recipe/">` + inner + `</div>`
}

func recipeJSON(members string) string {
	return script(`{"@context":"http://schema.org/","@type":"Recipe",` + members + `}`)
}

func TestTidy(t *testing.T) {
	for page, want := range map[string]string{
		recipe("<div itemprop=text> a\n b<script>x</script><p>c&nbsp; <i itemprop=name> d </i></p><br><noscript>y</noscript>e </div>"):  `text:[a b\nc d\ne],name:[d]`,
		recipe(`<i itemprop="ingredients recipeIngredient">a</i><i itemprop=ingredients>b</i><i itemprop=NAME>n</i>`):                   "recipeIngredient:[a,b],name:[n]",
		recipe(`<a itemprop="name url" href=/r>Soup</a><meta itemprop=image content=i.png>`):                                            "name:[Soup],url:[https://h.example/r],image:[https://h.example/i.png]",
		recipe(`<img itemprop=image src="data:," data-src=a.png><img itemprop=image src=blank.gif srcset="s.png 1w, l,1.png 9w">`):      "image:[https://h.example/a.png,https://h.example/l,1.png]",
		recipe(`<b itemprop=name>n</b><b itemprop=text> </b><p itemprop=author itemscope><img itemprop=image></p>`):                     "name:[n]",
		recipe(`<link itemprop=suitableForDiet href=http://schema.org/vegandiet><meta itemprop=suitableForDiet content=HalalDiet>`):     "suitableForDiet:[s:VeganDiet,s:HalalDiet]",
		recipeJSON(`"name":" a &amp;amp; <b>b</b>","text":"&lt;p&gt;c&lt;/p&gt;&lt;p&gt;d&lt;/p&gt;","headline":"1 < 2 <a@b.example>"`): `name:[a & b],text:[c\nd],headline:[1 < 2 <a@b.example>]`,
		recipeJSON(`"image":["","/a?b&amp;c&copy=1"],"isPartOf":"Our magazine","https://schema.org/name":"n"`):                          "image:[https://h.example/a?b&c&copy=1],isPartOf:[Our magazine],name:[n]",
	} {
		if got := brief(t, extract(t, page, tidy)); got != "{type:[s:Recipe],{"+want+"}}" {
			t.Errorf("%s\ngot  %s\nwant %s", page, got, want)
		}
	}
	if doc := extract(t, recipe("<b itemprop=name></b>"), tidy); len(doc.Items) != 0 {
		t.Errorf("an empty item stayed: %s", brief(t, doc))
	}
	const foreign = `<p itemscope itemtype="http://schema.org.example/Recipe"><i itemprop=ingredients>a</i>`
	if got := brief(t, extract(t, foreign, tidy)); got != "{type:[http://schema.org.example/Recipe],{ingredients:[a]}}" {
		t.Errorf("another vocabulary became %s", got)
	}
}

func TestTidyTypesValuesInRDF(t *testing.T) {
	triples := write(t, format.NTriples, extract(t, recipe(`<b lang=en itemprop=ratingValue> 4.5 </b><b itemprop=cookTime>PT5M</b><b itemprop=prepTime>soon</b>`)+
		recipeJSON(`"ratingCount":"12","sku":7,"position":"007","datePublished":"2020-01-02 03:04+0100","isFamilyFriendly":"http://schema.org/True"`), tidy))
	for _, want := range []string{
		`ratingValue> "4.5"^^<xsd:decimal>`, `cookTime> "PT5M"^^<xsd:duration>`, `prepTime> "soon" .`, `ratingCount> "12"^^<xsd:integer>`, `sku> "7" .`,
		`position> "007" .`, `datePublished> "2020-01-02T03:04:00+01:00"^^<xsd:dateTime>`, `isFamilyFriendly> "true"^^<xsd:boolean>`,
	} {
		if !strings.Contains(triples, "<https://schema.org/"+strings.Replace(want, "xsd:", "http://www.w3.org/2001/XMLSchema#", 1)) {
			t.Errorf("no %s in\n%s", want, triples)
		}
	}
}

func TestTypesAndFields(t *testing.T) {
	page := script(`{"@context":"https://schema.org","@graph":[
		{"@type":"WebPage","mainEntity":{"@type":"Recipe","@id":"#r","name":"Soup","author":[{"@id":"#jo"},"Al"],"image":{"@id":"#i"},
			"recipeInstructions":[{"@type":"HowToSection","name":"S","itemListElement":[{"text":"Boil"},{"text":"Stir"}]},"Eat"]}},
		{"@id":"#jo","@type":"Person","name":"Jo","knows":{"@id":"#jo"}},{"@id":"#i","@type":"ImageObject","name":"x","url":"/i.png"},
		{"@id":"#r","@type":"Recipe","name":"Soup","recipeYield":4},{"@id":"#r","@type":"Recipe","name":"Stew"}]}`) +
		recipe(`<b itemprop=name>Pie</b><a itemprop=author href=/cy>Cy</a><i itemprop=ingredients>salt</i><i itemprop="http://v.example/a.b">c</i>`)
	options := tidy
	options.Types = []string{"HowTo"}
	doc := extract(t, page, options)
	for path, want := range map[string]string{
		"name": "Soup/Stew/Pie", "recipeYield": "4//", "author.name": "Jo,Al//Cy", "author.knows.knows.name": "Jo//", "author": "Jo,Al//https://h.example/cy",
		"image": "https://h.example/i.png//", "recipeInstructions": "Boil,Stir,Eat//", "ingredients": "//salt", "<http://v.example/a.b>": "//c",
		"@id": "https://h.example/#r/https://h.example/#r/", "author.@type": "https://schema.org/Person//",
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

func TestRealRecipes(t *testing.T) {
	if testing.Short() {
		t.Skip("the figures are for all the pages")
	}
	options, field := itemgraph.Options{Syntax: item.AllSyntaxes, Tidy: true, Types: []string{"Recipe"}}, fixture.Must(query.ParseField("recipeIngredient"))
	squeezed := func(list []string) string { return strings.Join(strings.Fields(strings.Join(list, "|")), "") }
	found, right := 0, 0
	for line := range strings.Lines(string(fixture.Read(t, "pages/recipes.jsonl"))) {
		var recorded struct {
			Page        string
			Ingredients []string
		}
		fixture.Must(0, json.Unmarshal([]byte(line), &recorded))
		if doc := extract(t, string(fixture.Read(t, "pages/"+recorded.Page+".html.gz")), options); len(doc.Items) > 0 {
			if found++; squeezed(field.Strings(doc.Items[0])) == squeezed(recorded.Ingredients) {
				right++
			}
		}
	}
	if t.Logf("%d recipes, %d with the recorded ingredients", found, right); found <= 410 || right < 307 {
		t.Error("want more than 410 and at least 307")
	}
}
