package itemgraph_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

var lamp = []byte(`<div itemscope itemtype="https://schema.org/Product">
  <a itemprop="url" href="/lamp"><b itemprop="name">Harbour Lamp</b></a>
  <p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
    <data itemprop="price" value="89">89 €</data>
  </p>
</div>`)

func ExampleExtract() {
	doc, err := itemgraph.Extract(lamp, itemgraph.Options{Address: "https://example.org/"})
	if err != nil {
		log.Fatal(err)
	}
	product := doc.Items[0]
	price := product.Get("offers").Item.Get("price")
	fmt.Println(product.Get("url").Text, price.Text, "at", price.Span)
	for it := range doc.All() {
		fmt.Println(it.Types)
	}
	// Output:
	// https://example.org/lamp 89 at 4:5
	// [https://schema.org/Product]
	// [https://schema.org/Offer]
}

func ExampleExtract_turtle() {
	doc, err := itemgraph.Extract(lamp, itemgraph.Options{Address: "https://example.org/"})
	if err == nil {
		err = format.Turtle.Write(os.Stdout, doc, format.Options{})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// @prefix schema: <https://schema.org/> .
	//
	// [] a schema:Product ;
	//   schema:url <https://example.org/lamp> ;
	//   schema:name "Harbour Lamp" ;
	//   schema:offers [
	//     a schema:Offer ;
	//     schema:price 89
	//   ] .
}

func ExampleExtract_triples() {
	doc, err := itemgraph.Extract(lamp, itemgraph.Options{Address: "https://example.org/"})
	if err != nil {
		log.Fatal(err)
	}
	graph, err := rdf.NewGraph(doc, rdf.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for triple := range graph.Triples() {
		if triple.Object.Kind == rdf.Literal {
			fmt.Println(triple.Predicate, triple.Object.Value)
		}
	}
	// Output:
	// https://schema.org/name Harbour Lamp
	// https://schema.org/price 89
}

func ExampleExtract_limits() {
	_, err := itemgraph.Extract(lamp, itemgraph.Options{Limits: limit.Set{Values: 3}})
	if refusal, ok := errors.AsType[*limit.Error](err); ok {
		fmt.Println(refusal.Kind, refusal.Max)
	}
	// Output: value 3
}

func ExampleUnmarshal() {
	page := []byte(`<script type="application/ld+json">{"@context": "https://schema.org", "@graph": [
		{"@type": "Recipe", "name": "Porridge", "author": {"@id": "#kitchen"}, "cookTime": "PT10M",
		 "recipeIngredient": ["oats", "salt"]},
		{"@type": "Organization", "@id": "#kitchen", "name": "Example Kitchen"}]}</script>`)

	var recipes []struct {
		Name        string
		Author      string `itemprop:"author.name"`
		CookTime    time.Duration
		Ingredients []string `itemprop:"recipeIngredient"`
	}
	doc, err := itemgraph.Extract(page, itemgraph.Options{Tidy: true, Types: []string{"Recipe"}})
	if err == nil {
		err = itemgraph.Unmarshal(doc, &recipes)
	}
	fmt.Println(recipes, err)
	// Output: [{Porridge Example Kitchen 10m0s [oats salt]}] <nil>
}
