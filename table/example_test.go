package table_test

import (
	"context"
	"fmt"
	"log"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/table"
)

const lampPage = `<h1>Desk lamp</h1> <span class="stock">3 left</span>
<script type="application/ld+json">
{"@context": "https://schema.org", "@type": "Product", "name": "Desk lamp", "sku": "N/A",
 "offers": {"price": "89,00 €"}}
</script>`

func ExampleNamed() {
	auto, err := table.Named(table.Auto)
	if err != nil {
		log.Fatal(err)
	}
	row, err := itemgraph.ExtractRow(context.Background(), []byte(lampPage), auto, itemgraph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(row["kind"], row["name"], row["price"], row["currency"])
	// Output: product Desk lamp 89 EUR
}

func ExampleParse() {
	kind, err := table.Parse([]byte(`
extends = "product"

[[column]]
name = "stock"
from = "css(span.stock)"
`))
	if err != nil {
		log.Fatal(err)
	}
	row, err := itemgraph.ExtractRow(context.Background(), []byte(lampPage), kind, itemgraph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(row["name"], row["stock"])
	// Output: Desk lamp 3 left
}

func ExampleKind_Answers() {
	products, err := table.Named("product")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := itemgraph.Extract([]byte(lampPage), itemgraph.Options{Table: products})
	if err != nil {
		log.Fatal(err)
	}
	answers, err := products.Answers(doc, table.Options{Explain: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answers[0].Subject)
	fmt.Println("price:", answers[0].Sources["price"].Path)
	fmt.Println("sku:", answers[0].Nulls["sku"])
	// Output:
	// The Product at 3:1, in jsonld. Its name is the page's heading.
	// price: offers.price
	// sku: "N/A" at 3:84 (sku) is a placeholder
}
