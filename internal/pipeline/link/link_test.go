package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// column returns a field of each product, with "/" between the products.
func column(t *testing.T, page, field string) string {
	options := pagetest.Tidy()
	options.Types = []string{"Product"}
	var cells []string
	for _, it := range pagetest.Extract(t, page, options).Items {
		cells = append(cells, strings.Join(fixture.Must(query.ParseField(field)).Strings(it), ","))
	}
	return strings.Join(cells, "/")
}

func product(name, offer string) string {
	return pagetest.Thing("Product", fmt.Sprintf(`"name":%q,"offers":{"@id":"#offer"%s}`, name, offer))
}

func offer(price int) string {
	return pagetest.Thing("Offer", fmt.Sprintf(`"@id":"#offer","price":%d`, price))
}

func TestReusedIdentifierLendsNoPrice(t *testing.T) {
	mug := product("Mug", "")
	teapot := product("Teapot", "")
	for _, c := range []struct{ name, page, want string }{
		{"nested", product("Mug", `,"price":10`) + product("Teapot", `,"price":99`), "10/99"},
		{"offers after", mug + offer(10) + teapot + offer(99), "10/99"},
		{"offers before", offer(10) + mug + offer(99) + teapot, "10/99"},
		{
			"one is vague",
			product("Cup", `,"sku":"C"`) + product("Mug", `,"price":10`) + product("Pot", `,"price":99`),
			"/10/99",
		},
		{"one offer for both", mug + teapot + offer(5), "5/5"},
	} {
		if got := column(t, c.page, "offers.price"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestDescriptionsThatAgreeAreOneThing(t *testing.T) {
	page := pagetest.Thing("Product", `"@id":"#p","name":"Mug","description":"Tin","offers":{"price":10}`) +
		pagetest.Thing("IndividualProduct", `"@id":"#p","name":"MUG","description":"Blue","offers":{"price":10}`) +
		pagetest.Thing("Product", `"@id":"#p","color":"blue"`)
	for field, want := range map[string]string{"description": "Tin,Blue", "offers.price": "10", "color": "blue"} {
		if got := column(t, page, field); got != want {
			t.Errorf("%s is %s, want %s", field, got, want)
		}
	}
}

func TestLinksDoNotDependOnOtherOptions(t *testing.T) {
	const page = `<p itemscope itemtype=urn:t itemid=urn:a><link itemprop=next href=urn:b></p>
		<p itemscope itemtype=urn:t itemid=urn:b><b itemprop=name>B</b></p>`
	plain := pagetest.Extract(t, page, itemgraph.Options{})
	all := pagetest.Extract(t, page, itemgraph.Options{Syntax: item.AllSyntaxes})
	if plain.Items[0].Get("next").Item != plain.Items[1] {
		t.Error("the link is not followed")
	}
	if got, want := pagetest.Write(t, format.CSV, plain), pagetest.Write(t, format.CSV, all); got != want {
		t.Errorf("got\n%s\nand with every syntax\n%s", got, want)
	}
}
