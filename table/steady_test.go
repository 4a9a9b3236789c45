package table_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

type chooser struct{ *rand.Rand }

func (c chooser) pick(from ...string) string { return from[c.IntN(len(from))] }

// some keeps about half of a list.
func (c chooser) some(from ...string) []string {
	return slices.DeleteFunc(from, func(string) bool { return c.IntN(2) == 0 })
}

// productBlocks returns the blocks of a page about a coat, which agree with each other.
func (c chooser) productBlocks() []string {
	offer := func(size string, price int) string {
		const pattern = `{"@type":"Offer","url":"/coat?size=%s","sku":"C-%[1]s","price":%d,"priceCurrency":"EUR"}`
		return fmt.Sprintf(pattern, size, price)
	}
	variant := func(size string, price int) string { return `{"@type":"Product","offers":` + offer(size, price) + `}` }
	const coat = `"name":"Coat","url":"/coat",`
	main := c.pick(
		product(coat+`"offers":{"price":30}`),
		product(coat+`"offers":[`+offer("s", 10)+`,`+offer("m", 30)+`]`),
		pagetest.Thing("ProductGroup", coat+`"hasVariant":[`+variant("s", 10)+`,`+variant("m", 30)+`]`),
	)
	return append(c.some(
		"<h1>Coat</h1>",
		meta("og:image", "/coat.jpg"),
		product(`"name":"Coat","brand":"Acme"`),
		pagetest.Scope("Product", `<b itemprop=name>Coat</b><p itemprop=description>Warm</p>`),
		pagetest.Thing("Review", `"name":"Good","itemReviewed":{"@type":"Product","name":"Coat"}`),
		pagetest.Thing("AggregateRating", `"ratingValue":8,"bestRating":10,"ratingCount":3`),
		priced("Hat", 5, `,"url":"/hat"`),
		"<aside>"+priced("Scarf", 7)+"</aside>",
	), main)
}

func (c chooser) articleBlocks() []string {
	return append(c.some(
		"<h1>On coats</h1>",
		meta("article:published_time", "2026-03-01T09:00:00+01:00"),
		pagetest.Thing("WebPage", `"url":"/coat","inLanguage":"en"`),
		pagetest.Scope("Article", `<b itemprop=headline>On coats</b><b itemprop=author>A. One</b>`),
		pagetest.Thing("Article", `"headline":"On hats","url":"/hat","author":"B. Two"`),
	), pagetest.Thing("NewsArticle", `"headline":"On coats","url":"/coat","datePublished":"2026-03-01"`))
}

func (c chooser) unrelatedItems() []string {
	return c.some(
		pagetest.Thing("Person", `"name":"A. Three","url":"/coat"`),
		pagetest.Thing("VideoObject", `"name":"Coat","description":"A film","thumbnailUrl":"/film.jpg"`),
		pagetest.Thing("Course", `"name":"Sewing","offers":{"price":1},"aggregateRating":{"ratingValue":1}`),
		pagetest.Scope("Movie", `<b itemprop=name>Cold</b><b itemprop=datePublished>1999-01-01</b>`),
	)
}

// disguised returns the same address as a link in a mail or an advertisement has it.
func (c chooser) disguised(path string, parameters ...string) string {
	parameters = append(parameters, c.some("utm_source=mail", "gclid=a1", "fbclid=b2", "session=3")...)
	c.Shuffle(len(parameters), reflect.Swapper(parameters))
	return c.pick("https://", "http://www.") + path + c.pick("?", "/?") + strings.Join(parameters, "&") + c.pick("", "#top")
}

func TestCellsDoNotChangeWithWhatSaysNothingOfTheThing(t *testing.T) {
	rowOf := func(kindName, address string, blocks []string) table.Row {
		kind := fixture.Must(table.Named(kindName))
		// The base keeps the page's own URLs the same under every address.
		page := `<base href="https://shop.example/">` + strings.Join(blocks, "")
		row := fixture.Must(itemgraph.ExtractRow(t.Context(), []byte(page), kind, itemgraph.Options{Address: address}))
		if row["url"] == address {
			delete(row, "url")
		}
		return row
	}
	seeds := uint64(1000)
	if testing.Short() {
		seeds = 100
	}
	for seed := range seeds {
		c := chooser{rand.New(rand.NewPCG(seed, 0))}
		kindName, blocks := "product", c.productBlocks()
		if seed%3 == 0 {
			kindName, blocks = "article", c.articleBlocks()
		}
		kindName = c.pick(kindName, table.Auto)
		parameters := c.some(c.pick("size=s", "size=m"))
		want := rowOf(kindName, "https://shop.example/coat?"+strings.Join(parameters, ""), blocks)
		if want["price"] == nil && want["published"] == nil {
			t.Fatalf("seed %d: the plain page gives %v", seed, want)
		}
		blocks = append(blocks, c.unrelatedItems()...)
		c.Shuffle(len(blocks), reflect.Swapper(blocks))
		address := c.disguised("shop.example/coat", parameters...)
		if got := rowOf(kindName, address, blocks); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %s at %s gives\n%v, want\n%v, of\n%s", seed, kindName, address, got, want, blocks)
		}
	}
}
