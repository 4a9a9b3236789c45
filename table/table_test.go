package table_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/table"
)

const address = "https://shop.example/p/4711?size=m"

// A rowCase names some cells of a page's row, as the members of a JSON object. A page with no row has only nulls.
type rowCase struct{ name, page, want string }

func checkRows(t *testing.T, kindName string, cases []rowCase) {
	t.Helper()
	kind := fixture.Must(table.Named(kindName))
	for _, c := range cases {
		options := itemgraph.Options{Address: address}
		row := fixture.Must(itemgraph.ExtractRow(t.Context(), []byte(c.page), kind, options))
		var want map[string]json.RawMessage
		fixture.Must(0, json.Unmarshal([]byte("{"+c.want+"}"), &want))
		for column, cell := range want {
			if got := fixture.Must(json.Marshal(row[column])); string(got) != string(cell) {
				t.Errorf("%s: %s is %s, want %s", c.name, column, got, cell)
			}
		}
	}
}

func product(members string) string { return pagetest.Thing("Product", members) }

func priced(name string, price int, more ...string) string {
	return product(fmt.Sprintf(`"name":%q,"offers":{"price":%d}%s`, name, price, strings.Join(more, "")))
}

func meta(property, content string) string {
	return fmt.Sprintf(`<meta property="%s" content="%s">`, property, content)
}

func TestMainThing(t *testing.T) {
	const title = "<title>Teapot | Shop</title>"
	lid := pagetest.Scope("Product", `<b itemprop=name>Teapot lid</b>
		<p itemprop=offers itemscope><b itemprop=price>3</b></p>`)
	checkRows(t, "product", []rowCase{
		{"alone", priced("Mug", 1), `"price":1`},
		{"by the title", title + priced("Teapot lid", 3) + priced("Teapot", 99), `"price":99`},
		{"by the heading", "<h1>Teapot lid</h1>" + priced("Teapot", 99) + priced("Teapot lid", 3), `"price":3`},
		{"by its URL", priced("A", 1, `,"url":"/p/1"`) + priced("B", 2, `,"url":"/p/4711?size=m"`), `"price":2`},
		{
			"by the canonical URL",
			`<link rel=canonical href=/b>` + priced("A", 1) + priced("B", 2, `,"url":"/b/"`),
			`"price":2`,
		},
		{
			"by mainEntity",
			priced("A", 1) + pagetest.Thing("ItemPage", `"mainEntity":{"@type":"Product","name":"B"}`),
			`"name":"B","price":null`,
		},
		{
			"not a related one",
			product(`"name":"A","isRelatedTo":{"@type":"Product","name":"B","offers":{"price":2}}`),
			`"name":"A","price":null`,
		},
		{
			"not an accessory in another syntax",
			title + product(`"name":"Teapot"`) + lid,
			`"name":"Teapot","price":null`,
		},
		{"none of a listing", "<title>Mugs</title>" + priced("Red mug", 1) + priced("Tin mug", 2), `"name":null`},
		{
			"none of like names",
			"<title>Big tin mug sale</title>" + priced("Tin mug", 1) + priced("Big mug", 2),
			`"name":null`,
		},
		{
			"not the one member of a list",
			pagetest.Thing("ItemList", `"itemListElement":{"@type":"Product","name":"B"}`),
			`"name":null`,
		},
		{"not one that is advertised", "<title>News</title>" + priced("Mug", 1, `,"url":"/mug"`), `"name":null`},
		{"with an offer beside it", product(`"name":"A"`) + pagetest.Thing("Offer", `"price":7`), `"price":7`},
		{
			"with two offers beside it",
			product(`"name":"A"`) + pagetest.Thing("Offer", `"price":7`) + pagetest.Thing("Offer", `"price":8`),
			`"price":null`,
		},
	})
}

func TestPrice(t *testing.T) {
	offers := func(list string) string { return product(`"name":"Hat","offers":[` + list + `]`) }
	visible := func(text string) string {
		return pagetest.Scope("Product", `<p itemprop=offers itemscope itemtype=https://schema.org/Offer>
			<b itemprop=price>`+text+`</b></p>`)
	}
	checkRows(t, "product", []rowCase{
		{"the lowest", offers(`{"price":12},{"price":10}`), `"price":10`},
		{
			"in one currency",
			offers(`{"price":1200,"priceCurrency":"JPY"},{"price":10,"priceCurrency":"EUR"}`),
			`"price":1200,"currency":"JPY"`,
		},
		{
			"that can be bought",
			offers(`{"price":9,"availability":"SoldOut"},{"price":10,"availability":"InStock"}`),
			`"price":10,"availability":"InStock"`,
		},
		{"of a new one", offers(`{"price":5,"itemCondition":"UsedCondition"},{"price":10}`), `"price":10`},
		{"of this page", offers(`{"price":9,"url":"?size=s"},{"price":10,"url":"?size=m"}`), `"price":10`},
		{"of the plain page too", offers(`{"price":12,"url":"/p/4711"},{"price":10}`), `"price":10`},
		{
			"not one for members",
			offers(`{"priceCurrency":"EUR","priceSpecification":[
				{"price":20,"priceType":"https://schema.org/StrikethroughPrice"},
				{"price":8,"validForMemberTier":{"name":"Gold"}},{"price":10}]}`),
			`"price":10,"currency":"EUR"`,
		},
		{"by an identifier", offers(`{"price":9,"@id":"?size=s#o"},{"price":10,"@id":"?size=m#o"}`), `"price":10`},
		{
			"of the offer with tax",
			offers(`{"priceSpecification":{"price":8,"valueAddedTaxIncluded":false}},{"priceSpecification":{"price":10}}`),
			`"price":10`,
		},
		{"not one for the trade", offers(`{"price":8,"eligibleCustomerType":"Reseller"},{"price":10}`), `"price":10`},
		{"not one by weight", offers(`{"priceSpecification":[{"price":8,"unitText":"per kg"},{"price":10}]}`), `"price":10`},
		{"not one that a style strikes out", visible(`<i style="text-decoration:line-through">30</i> 40`), `"price":40`},
		{"with no item", product(`"name":"Hat"`) + `<b itemprop=price>3</b>`, `"price":3`},
		{"not one in an aside", product(`"name":"Hat"`) + `<aside><b itemprop=price>3</b></aside>`, `"price":null`},
		{"not zero", offers(`{"price":0,"availability":"OutOfStock"}`), `"price":null,"availability":"OutOfStock"`},
		{"not one with two readings", offers(`{"price":"1,299"}`), `"price":null`},
		{"with its sign", offers(`{"price":"26,00 €"}`), `"price":26,"currency":"EUR"`},
		{"with a sign of many currencies", offers(`{"price":"$26"}`), `"price":26,"currency":null`},
		{"beside the former one", visible(`<s>79,90 €</s> 71,91 €`), `"price":71.91`},
		{"beside a saving", visible(`$20 Save $5`), `"price":null`},
		{
			"with no currency of another price",
			offers(`{"price":10}`) + meta("og:price:amount", "12") + meta("og:price:currency", "USD"),
			`"price":10,"currency":null`,
		},
		{
			"with the currency of the same price",
			offers(`{"price":10}`) + meta("og:price:amount", "10.00") + meta("og:price:currency", "USD"),
			`"price":10,"currency":"USD"`,
		},
	})
}

func TestAnIdentifierIsNoAddress(t *testing.T) {
	offer := pagetest.Thing("Offer", `"@id":"#offer","price":5`)
	checkRows(t, "product", []rowCase{
		{"an offer's", product(`"offers":{"@id":"#offer"}`) + offer, `"price":5,"url":"` + address + `"`},
		{"as a string", product(`"offers":"#offer"`) + offer, `"price":5,"url":"` + address + `"`},
		{"of nothing", product(`"name":"Mug","image":{"@id":"#photo"}`), `"name":"Mug","image":null`},
		{"of a file", product(`"image":{"@id":"/mug.jpg"}`), `"image":"https://shop.example/mug.jpg"`},
	})
}

func TestCodesAndVariants(t *testing.T) {
	group := func(second string) string {
		return pagetest.Thing("ProductGroup", `"name":"Coat","productGroupID":"C","brand":"Acme","hasVariant":[
			{"@type":"Product","sku":"S","offers":{"price":39}},
			{"@type":"Product","sku":"M","offers":{"price":42`+second+`}}]`)
	}
	checkRows(t, "product", []rowCase{
		{"a group", group(""), `"name":"Coat","sku":"C","price":39`},
		{"the variant in the address", group(`,"url":"?size=m"`), `"name":"Coat","brand":"Acme","sku":"M","price":42`},
		{"twins", priced("Coat", 42, `,"sku":"M"`) + priced("Coat", 39, `,"sku":"S"`), `"sku":null,"price":39`},
		{"its own code before one in the address", product(`"sku":"9-1","productID":"4711"`), `"sku":"9-1"`},
		{"a labelled code", pagetest.Scope("Product", `<b itemprop=sku>Item no.: 007</b>`), `"sku":"007"`},
		{"only zeros", product(`"name":"A","gtin13":"0000000000000"`), `"gtin":null`},
		{"a placeholder", product(`"name":"A","sku":"undefined","brand":"{{ brand }}"`), `"sku":null,"brand":null`},
	})
}

func TestFurtherColumns(t *testing.T) {
	checkRows(t, "product", []rowCase{
		{"levels", product(`"category":"Home > Audio/Video > Cables"`), `"categories":["Audio/Video","Cables"]`},
		{"levels by slashes", product(`"category":"Kitchen/Stools/High"`), `"categories":["Kitchen","Stools","High"]`},
		{"one slash", product(`"category":"Audio/Video"`), `"categories":["Audio/Video"]`},
		{"escaped twice", product(`"description":"Warm.\\nDry.\\n"`), `"description":"Warm.\nDry."`},
		{"a backslash", product(`"description":"C:\\new"`), `"description":"C:\\new"`},
	})
	calories := func(text string) string { return pagetest.Thing("Recipe", `"nutrition":{"calories":"`+text+`"}`) }
	checkRows(t, "recipe", []rowCase{
		{"thousands", calories("1,200 kcal"), `"calories":1200`},
		{"two readings", calories("1.200 kcal"), `"calories":null`},
		{"joules", calories("900 kJ"), `"calories":null`},
	})
	salary := pagetest.Thing("JobPosting", `"baseSalary":{"currency":"CLP","value":{"value":"950.000"}}`)
	checkRows(t, "job", []rowCase{{"pesos", salary, `"salary_min":950000`}})
	checkRows(t, "business", []rowCase{
		{"a link for a number", pagetest.Thing("Store", `"name":"S","telephone":"tel:+44 1"`), `"telephone":"+44 1"`},
	})
	checkRows(t, "event", []rowCase{
		{"a type for a name", pagetest.Thing("Event", `"name":"Fair","performer":"Organization"`), `"performers":null`},
	})
}

func TestRatingsAreOutOfFive(t *testing.T) {
	rated := func(members string) string { return product(`"name":"Hat","aggregateRating":{` + members + `}`) }
	checkRows(t, "product", []rowCase{
		{"of a hundred", rated(`"ratingValue":80,"bestRating":100`), `"rating":4`},
		{"with its scale", rated(`"ratingValue":"4/10"`), `"rating":2`},
		{"above its scale", rated(`"ratingValue":8`), `"rating":null`},
	})
}

func TestAVariantTakesNothingOfAnotherOffer(t *testing.T) {
	page := pagetest.Thing("ProductGroup", `"name":"Coat","offers":{"price":5,"priceCurrency":"EUR"},"hasVariant":[
		{"@type":"Product","sku":"S","image":"/s.jpg","url":"?size=s"},
		{"@type":"Product","sku":"M","offers":{"price":6},"url":"?size=m"}]`)
	checkRows(t, "product", []rowCase{{"the main one", page, `"sku":"M","price":6,"currency":null,"image":null`}})
	kind := fixture.Must(table.Named("product"))
	rows := fixture.Must(itemgraph.ExtractRows(t.Context(), []byte(page), kind, itemgraph.Options{}))
	if got := fmt.Sprintf("%v %v %v", rows[0]["currency"], rows[1]["currency"], rows[1]["image"]); got != "EUR <nil> <nil>" {
		t.Errorf("got %v", rows)
	}
}

func TestEach(t *testing.T) {
	kind := fixture.Must(table.Named("product"))
	page := meta("og:image", "/shop.png") + priced("Mug", 1) + priced("Pot", 2) +
		pagetest.Scope("Product", `<b itemprop=name>Pot</b><b itemprop=sku>P</b>`) +
		pagetest.Thing("ProductGroup", `"@id":"#g","name":"Hat","offers":{"price":5}`) +
		product(`"sku":"H1","isVariantOf":{"@id":"#g"}`) +
		product(`"sku":"H2","isVariantOf":{"@id":"#g"},"offers":{"lowPrice":6}`)
	rows := fixture.Must(itemgraph.ExtractRows(t.Context(), []byte(page), kind, itemgraph.Options{}))
	const want = "[map[name:Mug price:1] map[name:Pot price:2 sku:P] " +
		"map[name:Hat price:5 sku:H1] map[name:Hat price:6 sku:H2]]"
	if got := fmt.Sprint(rows); got != want {
		t.Errorf("got %s", got)
	}
}

func TestArticle(t *testing.T) {
	article := func(members string) string { return pagetest.Thing("NewsArticle", members) }
	by := func(author string) string { return article(`"headline":"H","author":` + author) }
	site := meta("og:site_name", "The Post")
	checkRows(t, "article", []rowCase{
		{"without the site", site + article(`"headline":"Bridge reopens - The Post"`), `"headline":"Bridge reopens"`},
		{
			"with a dash of its own",
			site + article(`"headline":"Bridge reopens - at last"`),
			`"headline":"Bridge reopens - at last"`,
		},
		{
			"as readers see it",
			article(`"headline":"Old bridge reopens today"`) + meta("og:title", "Bridge reopens") +
				"<h1>Bridge reopens</h1>",
			`"headline":"Bridge reopens"`,
		},
		{
			"markup before tags",
			article(`"headline":"Bridge reopens"`) + meta("og:title", "Traffic") + "<h1>Traffic</h1>",
			`"headline":"Bridge reopens"`,
		},
		{"no article", "<title>Sign in</title><h1>Sign in</h1>", `"headline":null`},
		{"a byline", by(`"By A. One, B. Two and C. Three (ct)"`), `"authors":["A. One","B. Two","C. Three"]`},
		{"a role", by(`"Analysis by A. One, Political Editor"`), `"authors":["A. One"]`},
		{"a name in reverse", by(`"Lee, Ann"`), `"authors":["Lee, Ann"]`},
		{"a long name in reverse", by(`"De Silva, Ann Marie"`), `"authors":["De Silva, Ann Marie"]`},
		{"a review's date", meta("og:type", "product") + "<article><time>2026-03-01</time></article>", `"published":null`},
		{"a firm", by(`"Marks and Spencer"`), `"authors":["Marks and Spencer"]`},
		{"a profile", by(`"https://social.example/a"`), `"authors":null`},
		{"a person before the site", site + by(`"The Post"`) + meta("author", "A. One"), `"authors":["A. One"]`},
		{
			"the fuller time",
			article(`"datePublished":"2026-03-01"`) + meta("article:published_time", "2026-03-01T09:00:00+01:00"),
			`"published":"2026-03-01T09:00:00+01:00"`,
		},
		{"a time under the heading", by(`"A. One"`) + "<h1>H</h1><time>2026-03-01</time>", `"published":"2026-03-01"`},
		{"a later time", by(`"A. One"`) + "<h1>H</h1><h2>More</h2><time>2026-03-01</time>", `"published":null`},
		{"a date with two readings", article(`"headline":"H","datePublished":"03/04/2025"`), `"published":null`},
	})
}

func TestOtherKinds(t *testing.T) {
	checkRows(t, "recipe", []rowCase{
		{"parts of the time", pagetest.Thing("Recipe", `"prepTime":"PT5M","cookTime":"1 hour"`), `"total_minutes":65`},
		{"stray commas", pagetest.Thing("Recipe", `"step":"<p>Mix</p>,<p>Bake</p>"`), `"steps":["Mix","Bake"]`},
		{"one part", pagetest.Thing("Recipe", `"name":"R","prepTime":"PT5M"`), `"total_minutes":null`},
		{
			"brackets",
			pagetest.Thing("Recipe", `"recipeIngredient":["salt ((fine))","salt"]`),
			`"ingredients":["salt (fine)","salt"]`,
		},
	})
	checkRows(t, "event", []rowCase{{
		"free",
		pagetest.Thing("Event", `"offers":{"price":0},"eventStatus":"EventCancelled","location":[{"url":"/live"},
			{"name":"Barn","address":{"addressLocality":"Leeds","streetAddress":"1 High St"}}]`),
		`"price":0,"status":"EventCancelled","venue":"Barn","address":"1 High St, Leeds"`,
	}})
	checkRows(t, "event", []rowCase{{"a comment", pagetest.Thing("UserComments", `"name":"C"`), `"name":null`}})
	checkRows(t, "job", []rowCase{
		{
			"one figure",
			pagetest.Thing("JobPosting", `"jobLocationType":"TELECOMMUTE","employmentType":["FULL_TIME","INTERN"],
				"baseSalary":{"currency":"EUR","value":{"value":"20.5","unitText":"HOUR"}}`),
			`"salary_min":20.5,"salary_max":20.5,"currency":"EUR","remote":true,"employment_type":"FULL_TIME, INTERN"`,
		},
		{
			"only a least figure",
			pagetest.Thing("JobPosting", `"baseSalary":{"value":{"minValue":10}}`),
			`"salary_min":10,"salary_max":null,"remote":null`,
		},
		{
			"only a greatest figure",
			pagetest.Thing("JobPosting", `"baseSalary":{"value":{"maxValue":10}}`),
			`"salary_min":null,"salary_max":10`,
		},
	})
	checkRows(t, "business", []rowCase{{
		"two addresses",
		pagetest.Script(`{"@context":"https://schema.org","@type":["Organization","Bakery"],"address":[
			{"postalCode":"1"},{"streetAddress":"2 Low St","addressCountry":{"@type":"Country","name":"NZ"}}]}`),
		`"type":"Bakery","street":"2 Low St","postal_code":null,"country":"NZ"`,
	}})
}

func TestWorkThroughSharedItemsIsLimited(t *testing.T) {
	page := func(n int) []byte {
		owners := strings.Repeat(`<p itemscope itemref=shared itemtype=https://schema.org/Product></p>`, n)
		prices := strings.Repeat("<b itemprop=price>1</b>", n)
		return []byte(owners + "<div id=shared itemprop=offers itemscope>" + prices)
	}
	kind := fixture.Must(table.Named("product"))
	options := itemgraph.Options{Limits: limit.Set{ResultSize: 4 << 20}}
	if rows, err := itemgraph.ExtractRows(t.Context(), page(20), kind, options); len(rows) != 20 {
		t.Errorf("a small page gives %d rows and %v", len(rows), err)
	}
	_, err := itemgraph.ExtractRows(t.Context(), page(1000), kind, options)
	if _, refused := errors.AsType[*limit.Error](err); !refused {
		t.Errorf("a large page gives %v", err)
	}
}

func TestEveryCellHasItsColumnsType(t *testing.T) {
	types := map[table.Type]string{
		table.Text: "string", table.Number: "float64", table.Integer: "int64",
		table.Boolean: "bool", table.List: "[]string",
	}
	for i, page := range fixture.Pages(t) {
		kind := fixture.Must(table.Named(table.Names()[i%len(table.Names())]))
		for _, row := range fixture.Must(itemgraph.ExtractRows(t.Context(), page.HTML, kind, itemgraph.Options{})) {
			for _, c := range kind.Columns {
				if cell, given := row[c.Name]; given && (fmt.Sprintf("%T", cell) != types[c.Type] || cell == "") {
					t.Errorf("%s: %s.%s is %#v", page.Name, kind.Name, c.Name, cell)
				}
			}
		}
	}
}
