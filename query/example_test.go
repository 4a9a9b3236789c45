package query_test

import (
	"fmt"
	"log"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/query"
)

const bookPage = `<div itemscope itemtype="http://schema.org/WebPage">
  <div itemprop="mainEntity" itemscope itemtype="http://schema.org/Book">
    <h1 itemprop="name">Tides</h1>
    <p itemprop="offers" itemscope itemtype="http://schema.org/AggregateOffer">
      From <span itemprop="lowPrice">12.50</span>
    </p>
  </div>
</div>`

func ExampleSelect() {
	doc, err := itemgraph.Extract([]byte(bookPage), itemgraph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	offers, err := query.ParseTypes("Offer")
	if err != nil {
		log.Fatal(err)
	}
	for _, offer := range query.Select(doc, offers...) {
		fmt.Println(offer.Types[0])
	}
	// Output: http://schema.org/AggregateOffer
}

func ExampleField_Strings() {
	doc, err := itemgraph.Extract([]byte(bookPage), itemgraph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	cost, err := query.ParseField("cost=mainEntity.offers.price|mainEntity.offers.lowPrice")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cost.Name(), cost.Strings(doc.Items[0]))
	// Output: cost [12.50]
}
