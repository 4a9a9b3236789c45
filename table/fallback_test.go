package table_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

func entry(title, url, author string) string {
	return `<div class=hentry><a class=entry-title rel=bookmark href="` + url + `">` + title + `</a>
		<b class="author vcard"><i class=fn>` + author + `</i></b>
		<time class=published datetime=2020-01-02></time><time class=updated datetime=2020-03-04></time></div>`
}

const commenter = `<div class=vcard><b class=fn>Cy Reader</b></div>`

func TestArticlesFallBack(t *testing.T) {
	const title = "<title>Blog: On tea</title>"
	own := entry("On tea", address, "Ann Lee")
	teaser := entry("Of coffee", "/other", "Bo Dahl")
	checkRows(t, "article", []rowCase{
		{
			"among teasers", title + "<h1>Blog</h1>" + teaser + own + commenter,
			`"headline":"On tea","authors":["Ann Lee"],"published":"2020-01-02","modified":"2020-03-04"`,
		},
		{"a listing", "<title>Blog</title>" + teaser + entry("Milk", "/milk", "Ann Lee"), `"headline":null`},
		{"any page of a blog", title + `<div class=hentry><h1 class=entry-title>On tea</h1></div>`, `"headline":null`},
		{
			"tags come first",
			meta("og:title", "Tea") + meta("article:published_time", "2021-05-06") + meta("author", "Di Moss") + own,
			`"headline":"Tea","authors":["Di Moss"],"published":"2021-05-06","modified":"2020-03-04"`,
		},
		{
			"it fills gaps", title + pagetest.Thing("Article", `"headline":"Tea","datePublished":"2021-05-06"`) + own,
			`"headline":"Tea","authors":["Ann Lee"],"published":"2021-05-06"`,
		},
		{
			"a teaser fills none",
			title + pagetest.Thing("Article", `"headline":"On tea"`) + entry("Milk", "#", "Bo Dahl"),
			`"headline":"On tea","authors":null,"published":null`,
		},
	})
}

func TestProductsFallBack(t *testing.T) {
	const start = `<div class=hproduct><h2 class=fn>Teapot</h2><b class=price>£29.95</b><b class=brand>Pott</b>
		<p class=identifier><i class=type>SKU</i> <i class=value>T-1</i></p>`
	const rating = `hreview-aggregate"><i class=rating><b class=average>4.5</b> of 5</i> <b class=count>12</b></p>`
	checkRows(t, "product", []rowCase{
		{
			"classic", meta("og:title", "Buy now") + start + `<p class="review ` + rating,
			`"name":"Teapot","brand":"Pott","sku":"T-1","price":29.95,"currency":"GBP","rating":4.5,"reviews":12`,
		},
		{"a rating beside it", start + `</div><p class="` + rating, `"rating":4.5,"reviews":12`},
		{"one review", start + `<p class="review hreview"><b class=rating>1</b>`, `"price":29.95,"rating":null`},
		{
			"modern", `<p class=h-product><b class=p-name>Mug</b><data class=p-price value=3.5>`,
			`"name":"Mug","price":3.5`,
		},
		{
			"no currency from another price", "<title>Teapot</title>" + priced("Teapot", 99) + start,
			`"price":99,"currency":null,"brand":"Pott"`,
		},
	})
}

func TestOtherKindsFallBack(t *testing.T) {
	const street = `<p class=adr><b class=street-address>1 High St</b> <b class=locality>Bath</b></p>`
	checkRows(t, "recipe", []rowCase{{
		"classic",
		`<div class=hrecipe><h2 class=fn>Soup</h2><b class=author>Ann Lee</b><b class=yield>2 bowls</b>
		<i class=ingredient>1 leek</i><i class=ingredient>salt</i><ol class=instructions><li>Chop.<li>Boil.</ol>
		<p class=duration><i class=value-title title=PT1H30M></i>a while`,
		`"name":"Soup","authors":["Ann Lee"],"ingredients":["1 leek","salt"],"steps":["Chop.","Boil."],
		"yield":"2 bowls","total_minutes":90`,
	}})
	checkRows(t, "event", []rowCase{{
		"classic",
		`<div class=vevent><h2 class=summary>Fair</h2><abbr class=dtstart title=2020-01-02T19:00:00></abbr>
		<i class=dtend>21:30</i><div class="location vcard"><b class="fn org">Hall</b>` + street,
		`"name":"Fair","start":"2020-01-02T19:00:00","end":"2020-01-02T21:30:00",
		"venue":"Hall","address":"1 High St, Bath"`,
	}})
	checkRows(t, "business", []rowCase{
		{
			"an organisation", commenter + `<div class=vcard><b class="fn org">Pott</b><b class=tel>0123</b>` + street,
			`"name":"Pott","street":"1 High St","locality":"Bath","telephone":"0123"`,
		},
		{"an employee", `<div class=vcard><b class=fn>Ann Lee</b><b class=org>Pott</b>` + street, `"name":null`},
		{"no address", `<div class=vcard><b class="fn org">Pott</b>`, `"name":null`},
	})
}

func TestEachFallback(t *testing.T) {
	kind := fixture.Must(table.Named("article"))
	entries := entry("Milk", "/milk", "Bo Dahl") + entry("On tea", address, "Ann Lee")
	for page, want := range map[string]string{
		entries + meta("og:title", "Tea"):                       "Tea, Milk",
		entries + pagetest.Thing("Article", `"headline":"Tea"`): "Tea",
	} {
		options := itemgraph.Options{Address: address, Table: kind}
		var headlines []string
		for _, row := range fixture.Must(kind.Rows(pagetest.Extract(t, page, options), table.Options{Each: true})) {
			headlines = append(headlines, row["headline"].(string))
		}
		if got := strings.Join(headlines, ", "); got != want {
			t.Errorf("the rows are %s, want %s", got, want)
		}
	}
}

func TestFaultyFallbacks(t *testing.T) {
	for source, want := range map[string]string{
		"[fallback]\ntypes = ['Prodcut']":                      "fallback: types",
		"[fallback]\nneeds = ['a..b']":                         "fallback: needs",
		"[[column]]\nname = 'a'\nfallback_before = 'og:title'": "fallback_before must be",
	} {
		if _, err := table.Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", source, err)
		}
	}
}
