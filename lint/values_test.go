package lint_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/lint"
)

// spellings write one item with one value in each syntax that the rules apply to.
var spellings = map[string]func(typeName, property, value string) string{
	"jsonld": func(typeName, property, value string) string {
		return block(typeName, `"`+property+`":"`+value+`"`)
	},
	"microdata": func(typeName, property, value string) string {
		return scope(typeName) + `<meta itemprop="` + property + `" content="` + value + `">`
	},
	"rdfa": func(typeName, property, value string) string {
		return `<p vocab="https://schema.org/" typeof="` + typeName + `">` +
			`<b property="` + property + `" content="` + value + `">`
	},
	"rdfa with a prefix": func(typeName, property, value string) string {
		return `<p typeof="schema:` + typeName + `"><b property="schema:` + property + `" content="` + value + `">`
	},
}

func TestValuesInEverySyntax(t *testing.T) {
	for _, c := range []struct{ typeName, property, value, rule, says string }{
		{"Offer", "price", "89.00", "", ""},
		{"Offer", "price", "$89.00", "invalid-price", `write "89.00"`},
		{"Offer", "price", "1.299,00 €", "invalid-price", `write "1299.00"`},
		{"Offer", "price", "-5", "invalid-price", "0 or more"},
		{"AggregateOffer", "lowPrice", "from 5", "invalid-price", ""},
		{"Offer", "priceCurrency", "EUR", "", ""},
		{"Offer", "priceCurrency", "usd", "invalid-currency", `write "USD"`},
		{"Offer", "priceCurrency", "$", "invalid-currency", "three capital letters"},
		{"Offer", "priceCurrency", "EUX", "invalid-currency", ""},
		{"Offer", "itemCondition", "used", "invalid-value", "UsedCondition"},
		{"Rating", "ratingValue", "60%", "", ""},
		{"Rating", "ratingValue", "6 / 10", "", ""},
		{"Rating", "ratingValue", "11/10", "invalid-rating", "0 to 10"},
		{"Rating", "ratingValue", "4,5", "invalid-rating", `write "4.5"`},
		{"Rating", "ratingValue", "0", "invalid-rating", "1 to 5"},
		{"Rating", "bestRating", "five", "invalid-rating", ""},
		{"AggregateRating", "reviewCount", "1,234 reviews", "invalid-value", `write "1234"`},
		{"AggregateRating", "ratingCount", "1.5", "invalid-count", ""},
		{"Article", "commentCount", "0", "", ""},
		{"Article", "commentCount", "-1", "invalid-count", ""},
		{"Product", "gtin", "00012345600012", "", ""},
		{"Product", "gtin", "https://id.example/01/00012345600012", "", ""},
		{"Product", "gtin8", "4006381333931", "invalid-gtin", `"gtin13"`},
		{"Product", "gtin12", "036000291453", "invalid-gtin", "check digit"},
		{"Book", "isbn", "0-8044-2957-X", "", ""},
		{"Book", "isbn", "978-0-306-40615-7", "", ""},
		{"Book", "isbn", "0306406153", "invalid-gtin", "check digit"},
		{"ListItem", "position", "0", "invalid-position", ""},
		{"GeoCoordinates", "latitude", "122.4", "invalid-value", "-90 to 90"},
		{"Article", "dateCreated", "2020-01-02 03:04", "", ""},
		{"Article", "datePublished", "2020", "", ""},
		{"Article", "datePublished", "20200102", "", ""},
		{"Article", "datePublished", "1700000000", "invalid-value", "2023-11-14"},
		{"Article", "datePublished", "0001-01-01T00:00:00Z", "invalid-value", "no date"},
		{"Recipe", "cookTime", "PT0.5H", "", ""},
		{"Recipe", "cookTime", "PT0.5H10M", "invalid-value", ""},
		{"Recipe", "cookTime", "P30M", "months-for-minutes", "PT30M"},
		{"Event", "duration", "P3M", "", ""},
		{"Person", "url", "about", "", ""},
		{"Person", "url", "me.html", "", ""},
		{"Person", "url", "my page", "invalid-value", ""},
		{"Person", "url", "www.example.org/me", "invalid-url", "https://www.example.org/me"},
		{"Person", "image", "example.org/me.jpg", "invalid-url", "no scheme"},
		{"Person", "name", " ", "empty-value", ""},
		{"Person", "name", "Dear ${user.name}", "placeholder", ""},
		{"Person", "name", "undefined", "placeholder", ""},
		{"Article", "articleBody", strings.Repeat("Write {{ name }} there. ", 20), "", ""},
		{"Product", "aggregateRating", "4.5", "wrong-range", ""},
	} {
		for syntax, spell := range spellings {
			report := check(t, spell(c.typeName, c.property, c.value), lint.Options{})
			text := textOf(report)
			if rulesOf(report) != c.rule || !strings.Contains(text, c.says) || strings.Contains(text, "?.") {
				t.Errorf("%s: %+v gives %q", syntax, c, text)
			}
		}
	}
}

func TestValuesTogether(t *testing.T) {
	crumbs := func(positions ...string) string {
		element := `{"@type":"ListItem","position":`
		return `"itemListElement":[` + element + strings.Join(positions, "},"+element) + `}]`
	}
	expectRules(t, [][2]string{
		{"reversed-range", block("Event", `"startDate":"2026-06-01T20:00Z","endDate":"2026-06-01T21:00+02:00"`)},
		{"", block("Event", `"startDate":"2026-06-01T20:00","endDate":"2026-06-01"`)},
		{"", block("Article", `"datePublished":"2026-06-09","dateModified":"2026-06-01"`)},
		{"reversed-range", block("AggregateOffer", `"lowPrice":10,"highPrice":9`)},
		{"", block("AggregateRating", `"ratingValue":88,"bestRating":"100","ratingCount":3,"reviewCount":0`)},
		{"", block("Hotel", `"starRating":{"@type":"Rating","ratingValue":"4 Superior"}`)},
		{"", block("BreadcrumbList", crumbs("2", "1"))},
		{"invalid-position", block("BreadcrumbList", crumbs("1", "3"))},
		{"", block("ItemList", crumbs("21", "22"))},
		{"invalid-position", block("ItemList", crumbs("1", "1", "1"))},
		{"wrong-range", block("Offer", `"price":{"@type":"PriceSpecification","price":1}`)},
		{"", block("Product", `"brand":{"@type":"Thing","name":"H"}`)},
		{"missing-type", block("Product", `"offers":{"price":1}`)},
		{"", block("Store", `"address":{"postalCode":"1"}`)},
		{"missing-type", `<div itemscope><b itemprop=name>Lamp</b>`},
	})
}

func TestReferences(t *testing.T) {
	ada := block("Person", `"@id":"https://h.example/#ada"`)
	expectRules(t, [][2]string{
		{"", block("Article", `"author":{"@id":"https://h.example/#ada"}`) + ada},
		{"", block("Article", `"author":{"@id":"/#ada"}`) + ada}, // the page's address is not known
		{"dangling-id", block("Article", `"author":{"@id":"https://h.example/#bob"}`) + ada},
		{"dangling-id", block("Article", `"author":{"@id":"_:a"}`)},
		{"wrong-range", block("Product", `"offers":{"@id":"https://h.example/#ada"}`) + ada},
		{"", block("Article", `"mainEntityOfPage":{"@id":"/a#page"},"about":{"@id":"https://w.example/Q1"}`)},
	})
}

func TestBlocksAsWritten(t *testing.T) {
	const json = `{"@context":"https://schema.org","@type":"Thing"}`
	expectRules(t, [][2]string{
		{"script-type", `<script type="application/ld-json">` + json + `</script>`},
		{"script-type", `<script type="application/json">` + json + `</script>`},
		{"script-type", `<script>` + json + `</script>`},
		{"", `<script type="application/json" id="state">` + json + `</script>`},
		{"", `<script type="application/json">{"state":` + json + `}</script>`},
		{"", `<script type="text/template">` + json + `</script>`},
		{"", `<script>add(` + json + `)</script>`},
		{"jsonld-keyword", block("Thing", `"@name":"a"`)},
	})
}

func TestVocabularyWithoutItsSlash(t *testing.T) {
	for _, page := range []string{
		script(`{"@context":{"@vocab":"http://schema.org"},"@type":"Product","name":"a"}`),
		`<p vocab="http://schema.org" typeof="Product"><b property="name">a</b>`,
	} {
		report := check(t, page, lint.Options{})
		if len(report.Messages) != 1 || !strings.Contains(report.Messages[0].Fix, "slash") {
			t.Errorf("%s gives %s", page, textOf(report))
		}
	}
}

func TestRDFa(t *testing.T) {
	const product = `<div vocab="https://schema.org/" typeof="Product">`
	expectRules(t, [][2]string{
		{"unknown-property", product + `<b property="colour">green</b>`},
		{"unknown-type", `<div vocab="https://schema.org/" typeof="Porduct">`},
		{"wrong-range", product + `<p property="offers" typeof="Person">`},
		{"missing-type", `<div vocab="https://schema.org/"><b property="name">Lamp</b>`},
		{"data-vocabulary", `<p xmlns:v="http://rdf.data-vocabulary.org/#" typeof="v:Breadcrumb">`},
		{"", product + `<meta property="og:title" content=""><a rel="nofollow noopener" href="/a">a</a>`},
		{"", `<img typeof="foaf:Image" src="a.jpg"><p typeof="sioc:Item"><b property="dc:title"></b>`},
	})
}
