package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/lint"
)

func offered(name, offer string) string {
	return block("Product", `"name":"`+name+`","image":"a.jpg","offers":{"@type":"Offer",`+offer+`}`)
}

func card(typeName, name, offer string) string {
	return scope(typeName) + `<b itemprop=name>` + name + `</b>` +
		`<p itemprop=offers itemscope itemtype=https://schema.org/Offer>` + offer + `</p></div>`
}

func meta(name, value string) string { return `<meta itemprop=` + name + ` content="` + value + `">` }

func tag(name, value string) string {
	return `<meta property="product:` + name + `" content="` + value + `">`
}

func TestConflicts(t *testing.T) {
	lamp := offered("Lamp", `"price":10,"priceCurrency":"EUR","availability":"InStock"`)
	const rdfa = `<p vocab="https://schema.org/" typeof=Product><b property=name>Lamp</b>` +
		`<b property=offers typeof=Offer><i property=price>11</i></b></p>`
	const priceRange = `"name":"Lamp","offers":{"@type":"AggregateOffer","lowPrice":5,"highPrice":20}`
	const sizes = `"name":"Lamp","offers":[{"@type":"Offer","price":5},{"@type":"Offer","price":20}]`
	const charge = `<i itemprop=priceSpecification itemscope itemtype=https://schema.org/DeliveryChargeSpecification>`
	gig := block("Event", `"name":"Gig","offers":{"@type":"Offer","price":9}`)
	far := strings.Repeat("<p>text", 2000)
	for _, c := range [][2]string{
		{"price", lamp + card("Product", "Lamp", meta("price", "11"))},
		{"price", lamp + rdfa},
		{"price", lamp + far + tag("price:amount", "11")},
		{"currency", lamp + tag("price:amount", "10.00") + tag("price:currency", "USD")},
		{"availability", lamp + tag("availability", "out of stock")},
		{"price", gig + card("Event", "Gig", meta("price", "8"))},
		{"price", lamp + offered("Rug", `"price":7`) + card("Product", "Rug", meta("price", "8"))},
		{"price", block("Product", priceRange) + tag("price:amount", "21")},

		{"", lamp + card("Product", "Lamp", meta("price", "10.00")+meta("availability", "LimitedAvailability"))},
		{"", lamp + card("Product", "Rug", meta("price", "11"))},
		{"", lamp + card("Product", "Lamp", charge+meta("price", "4")+"</i>")},
		{"", lamp + tag("price:amount", "12") + tag("sale_price:amount", "10")},
		{"", block("Product", priceRange) + tag("price:amount", "12")},
		{"", block("Product", sizes) + tag("price:amount", "20")},
	} {
		var columns []string
		for _, m := range check(t, c[1], lint.Options{}).Messages {
			if m.Rule == "conflicting-values" {
				columns = append(columns, m.Subject)
			}
		}
		if got := strings.Join(columns, " "); got != c[0] {
			t.Errorf("%s\nwants %q, but gives %q", strings.ReplaceAll(c[1], far, ""), c[0], got)
		}
	}
	want := `the price is "11" in a meta tag here, but "10" in JSON-LD at 2:`
	if got := textOf(check(t, tag("price:amount", "11")+"\n"+lamp, lint.Options{})); !strings.Contains(got, want) {
		t.Errorf("the message lacks a place: %s", got)
	}
}

func TestAListingGetsOneMessage(t *testing.T) {
	for typeName, features := range map[string]string{
		"Product": "!merchant-listing !product-snippet", "Event": "!event", "JobPosting": "!job-posting",
	} {
		cards := card(typeName, "Ash", "") + card(typeName, "Oak", "") + card(typeName, "Elm", "")
		report := check(t, "<h1 itemprop=name>All</h1>"+cards, google) // a slip that Google reads past
		if featuresOf(report) != features || strings.Count(rulesOf(report), "rich-result-") != 1 || hasErrors(report) {
			t.Errorf("a listing of %s gives %s\n%s", typeName, featuresOf(report), textOf(report))
		}
		if report := check(t, "<h1>Oak</h1>"+cards, google); !hasErrors(report) {
			t.Errorf("a page about one %s gives %s", typeName, textOf(report))
		}
	}
}

func TestAPageMustKeepItsMainThing(t *testing.T) {
	thing := func(typeName string) string { return "<h1>Tides</h1>" + block(typeName, `"name":"Tides"`) }
	for _, c := range []struct {
		before, after string
		isLost        bool
	}{
		{thing("Book"), "<h1>Tides</h1>", true},
		{thing("Book"), thing("Movie"), true},
		{thing("Book"), block("Book", `"name":"Ebb"`) + block("Book", `"name":"Flow"`), true},
		{thing("Book"), thing("Audiobook"), false},
		{thing("BlogPosting"), thing("BlogPosting") + block("Recipe", `"name":"Tides"`), false},
		{"<h1>Tides</h1>", thing("Book"), false},
	} {
		baseline := recorded(t, lint.Options{}, map[string]string{"p": c.before})
		report := check(t, c.after, lint.Options{Known: baseline.Known("p")})
		if strings.Contains(rulesOf(report), "main-thing-lost") != c.isLost {
			t.Errorf("from %s\nto %s\ngives %s", c.before, c.after, textOf(report))
		}
	}
}

func TestAGroupWithManyVariantsIsNotRefused(t *testing.T) {
	const count = 20_000
	var page strings.Builder
	page.WriteString(`{"@context":"https://schema.org","@graph":[{"@type":"ProductGroup","@id":"#g","name":"Coat"`)
	for i := range count {
		fmt.Fprintf(&page, `,"p%d":1`, i)
	}
	for i := range count {
		fmt.Fprintf(&page, `},{"@type":"Product","sku":"%d","isVariantOf":{"@id":"#g"},"offers":{"price":1}`, i)
	}
	report := check(t, script(page.String()+"}]}"), google)
	if qualified := strings.Count(featuresOf(report), " product-snippet"); qualified != count {
		t.Errorf("%d variants qualify", qualified)
	}
}
