package tidy_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

func extract(t *testing.T, page string, types ...string) *item.Document {
	t.Helper()
	options := itemgraph.Options{Address: "https://h.example/", Syntax: item.AllSyntaxes, Tidy: true, Types: types}
	doc, err := itemgraph.Extract([]byte(page), options)
	if err != nil {
		t.Fatalf("%v, in %.300q", err, page)
	}
	return doc
}

func recipe(inner string) string {
	return `<div itemscope itemtype="http://www.schema.org/recipe/">` + inner + `</div>`
}

func script(json string) string { return `<script type="application/ld+json">` + json + `</script>` }

func recipeJSON(members string) string {
	return script(`{"@context":"http://schema.org/","@type":"Recipe",` + members + `}`)
}

// describe writes an item's properties as name=value. A URL is in angle brackets, and a datatype follows a caret.
func describe(it *item.Item) string {
	var parts []string
	for _, p := range it.Properties {
		var values []string
		for _, v := range p.Values {
			switch v.Kind {
			case item.Nested:
				values = append(values, strings.Join(v.Item.Types, "+")+"{"+describe(v.Item)+"}")
			case item.URL:
				values = append(values, "<"+v.Text+">")
			case item.Typed:
				values = append(values, v.Text+"^"+strings.TrimPrefix(v.Datatype(), lexical.XSD))
			default:
				values = append(values, v.Text)
			}
		}
		parts = append(parts, p.Name+"="+strings.Join(values, "|"))
	}
	return strings.ReplaceAll(strings.Join(parts, "; "), schemaorg.Namespace, "s:")
}

// check takes pairs of markup and the description of its one item. Wrap makes a page of the markup.
func check(t *testing.T, wrap func(string) string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		doc := extract(t, wrap(pairs[i]))
		if len(doc.Items) != 1 {
			t.Errorf("%s\nhas %d items", pairs[i], len(doc.Items))
		} else if got := describe(doc.Items[0]); got != pairs[i+1] {
			t.Errorf("%s\ngot  %q\nwant %q", pairs[i], got, pairs[i+1])
		}
	}
}

func asIs(page string) string { return page }

func TestText(t *testing.T) {
	check(t, recipe,
		"<div itemprop=text> a\n b<script>x</script><p>c&nbsp; <i itemprop=name> d </i></p>"+
			"<br><noscript>y</noscript>e </div>",
		"text=a b\nc d\ne; name=d",
		`<meta itemprop=description content="<p>Quick<br>Easy</p>">`, "description=Quick\nEasy",
		`<b itemprop=name>&amp;amp; 10<sup>23</sup></b>`, "name=&amp; 1023",
	)
	check(t, recipeJSON,
		`"name":" a &amp;amp; <b>b</b>"`, "name=a & b",
		`"text":"&lt;p&gt;c&lt;/p&gt;&lt;p&gt;d&lt;/p&gt;"`, "text=c\nd",
		`"text":"<p>Write &lt;b&gt;x&lt;/b&gt;</p>"`, "text=Write <b>x</b>",
		`"name":"List<String> A&notB","text":"1 egg \r\n2 figs"`, "name=List<String> A&notB; text=1 egg\n2 figs",
		`"text":{"@type":"http://x.example/html","@value":"<p>a</p>"}`, "text=<p>a</p>^http://x.example/html",
		`"name":"schema.org/Recipe"`, "name=schema.org/Recipe",
	)
}

func TestNames(t *testing.T) {
	check(t, recipe,
		`<i itemprop="ingredients recipeIngredient">a</i><i itemprop=ingredients>b</i><i itemprop=NAME>n</i>`,
		"recipeIngredient=a|b; name=n",
		`<i itemprop="http://schema.org/name http://schema.org/nome">n</i>`, "name=n; s:nome=n",
	)
	check(t, asIs,
		`<p itemscope itemtype="http://schema.org.example/Recipe"><i itemprop=ingredients>a</i>`, "ingredients=a",
		`<div itemscope itemtype="http://data-vocabulary.org/Product"><img itemprop=photo src=a.png>
		<p itemprop=review itemscope itemtype="http://data-vocabulary.org/Review-aggregate"><i itemprop=votes>7</i>
		<b itemprop=rating itemscope itemtype="http://data-vocabulary.org/Rating"><i itemprop=average>4,5</i>`,
		"image=<https://h.example/a.png>; aggregateRating=s:AggregateRating{ratingCount=7^integer; "+
			"ratingValue=4.5^decimal}",
	)
}

func TestEmptyValuesGo(t *testing.T) {
	check(t, recipe,
		`<b itemprop=name>n</b><b itemprop=text> </b><p itemprop=author itemscope><img itemprop=image>`,
		"name=n",
	)
	if doc := extract(t, recipe("<b itemprop=name></b>")); len(doc.Items) != 0 {
		t.Errorf("an empty item stayed: %v", doc.Items[0])
	}
}

func TestURLs(t *testing.T) {
	check(t, recipe,
		`<a itemprop="name url" href=/r>Soup</a><meta itemprop=image content=i.png>`,
		"name=Soup; url=<https://h.example/r>; image=<https://h.example/i.png>",
		`<img itemprop=image src="data:," data-src=a.png>
		<img itemprop=image src=blank.gif srcset="s.png 1w, l,1.png 9w">`,
		"image=<https://h.example/a.png>|<https://h.example/l,1.png>",
	)
	check(t, recipeJSON,
		`"image":["","/a?b&amp;c&copy=1"]`, "image=<https://h.example/a?b&c&copy=1>",
		`"url":["example.org","www.example.org/me"]`, "url=<https://example.org/>|<https://www.example.org/me>",
		`"url":["recipes/soup","mailto:a@b.example"]`, "url=<https://h.example/recipes/soup>|<mailto:a@b.example>",
		`"sameAs":["N/A","n/a","none","@jo","jo.doe","jo@b.org","x:jo","#"]`,
		"sameAs=N/A|n/a|none|@jo|jo.doe|jo@b.org|x:jo|#",
		`"target":"https://example.org/?q={q}"`, "target=https://example.org/?q={q}",
		`"item":["https://example.org/a","/b"]`, "item=<https://example.org/a>|<https://h.example/b>",
		`"author":["Example.com","AC/DC"],"isPartOf":"Our magazine"`, "author=Example.com|AC/DC; isPartOf=Our magazine",
	)
}

func TestNumbers(t *testing.T) {
	check(t, recipeJSON,
		`"price":["1.299,00 €",19.99,"1.234","1,234","$1 - $2"]`,
		"price=1299.00^decimal|19.99^decimal|1.234^decimal|1,234|$1 - $2",
		`"priceCurrency":["eur","€","$"]`, "priceCurrency=EUR|EUR|$",
		`"ratingCount":"(1,234)","ratingValue":["4.5/5","9/10"]`,
		"ratingCount=1234^integer; ratingValue=4.5^decimal|9/10",
		`"ratingValue":"9/10","bestRating":10`, "ratingValue=9^integer; bestRating=10^integer",
		`"latitude":"51,507"`, "latitude=51.507^decimal",
		`"sku":7,"telephone":"+1 234 567","position":["007","2"]`,
		"sku=7; telephone=+1 234 567; position=007|2^integer",
		`"identifier":{"propertyID":"x","value":"123"}`, "identifier={propertyID=x; value=123}",
		`"weight":{"@type":"QuantitativeValue","value":"1,5"}`, "weight=s:QuantitativeValue{value=1.5^decimal}",
	)
	check(t, recipe,
		`<p lang=de><b itemprop=price>1.234</b><meta itemprop=lowPrice content=1.234>`,
		"price=1234^integer; lowPrice=1.234^decimal",
		`<b itemprop=price>$<i>19</i><sup>99</sup></b><b itemprop=price>$1999</b>`, "price=19.99^decimal|1999^integer",
		`<b itemprop=price>1.299 <sup>00</sup> €</b><b itemprop=price>5.<sup>50</sup></b>`,
		"price=1299.00^decimal|5.50^decimal",
	)
}

func TestDatesAndDurations(t *testing.T) {
	check(t, recipeJSON,
		`"datePublished":[1577959200,"2012/10/10","03/04/2025"]`,
		"datePublished=2020-01-02T10:00:00Z^dateTime|2012-10-10^date|03/04/2025",
		`"cookTime":["PT5M","1 hour 30 mins","soon"]`, "cookTime=PT5M^duration|PT1H30M^duration|soon",
		`"opens":"9am","dateCreated":"9am"`, "opens=09:00:00^time; dateCreated=9am",
	)
	check(t, recipe, `<time itemprop=own datetime=1577959200></time>`, "own=2020-01-02T10:00:00Z^dateTime")
}

func TestTerms(t *testing.T) {
	check(t, recipe,
		`<link itemprop=suitableForDiet href=http://schema.org/vegandiet><meta itemprop=suitableForDiet content=Halal>`,
		"suitableForDiet=<s:VeganDiet>|<s:HalalDiet>",
	)
	check(t, recipeJSON,
		`"availability":["In Stock","schema:SoldOut","soon"]`, "availability=<s:InStock>|<s:SoldOut>|soon",
		`"itemCondition":"http://schema.org/New","category":"Balance"`,
		"itemCondition=<s:NewCondition>; category=Balance",
		`"isFamilyFriendly":["http://schema.org/True","no"]`, "isFamilyFriendly=true^boolean|false^boolean",
	)
}

func TestMetaTags(t *testing.T) {
	check(t, asIs,
		`<meta property=og:price:amount content="6,50"><meta property=product:availability content=oos>`,
		"http://ogp.me/ns#price:amount=6.50^decimal; http://ogp.me/ns/product#availability=<s:OutOfStock>",
		`<meta property=article:published_time content=2020/1/2><meta property=og:title content=2020/1/2>`,
		"http://ogp.me/ns/article#published_time=2020-01-02^date; title=2020/1/2",
		`<meta property=og:url content=N/A><meta property=og:image content="my photo.jpg">`,
		"url=N/A; image=<https://h.example/my%20photo.jpg>",
		`<meta name=twitter:image content=cdn.example.org/a><meta name=twitter:image:alt content=a.png>`,
		"image={url=<https://cdn.example.org/a>; alt=a.png}",
		`<meta name=DC.date content=20200102>`, "date=2020-01-02^date",
	)
}

func TestWrittenIsKept(t *testing.T) {
	it := extract(t, recipeJSON(`"price":"26,00&nbsp;€","name":"<b>Soup</b>","sku":"A"`)).Items[0]
	for name, want := range map[string]string{"price": "26,00 €", "name": "<b>Soup</b>", "sku": "A"} {
		if got := it.Get(name).Written(); got != want {
			t.Errorf("%s was written %q, want %q", name, got, want)
		}
	}
}

func TestRealRecipes(t *testing.T) {
	if testing.Short() {
		t.Skip("the figures are for all the pages")
	}
	field := fixture.Must(query.ParseField("recipeIngredient"))
	squeezed := func(list []string) string { return strings.Join(strings.Fields(strings.Join(list, "|")), "") }
	var found, right int
	for line := range strings.Lines(string(fixture.Read(t, "pages/recipes.jsonl"))) {
		var recorded struct {
			Page        string
			Ingredients []string
		}
		fixture.Must(0, json.Unmarshal([]byte(line), &recorded))
		doc := extract(t, string(fixture.Read(t, "pages/"+recorded.Page+".html.gz")), "Recipe")
		if len(doc.Items) == 0 {
			continue
		}
		found++
		if squeezed(field.Strings(doc.Items[0])) == squeezed(recorded.Ingredients) {
			right++
		}
	}
	t.Logf("%d recipes, %d with the recorded ingredients", found, right)
	if found <= 410 || right < 307 {
		t.Error("want more than 410 and at least 307")
	}
}
