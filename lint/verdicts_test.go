package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

// fetched are the options of a page with an address, against which any word resolves to a URL.
var fetched = lint.Options{Profile: "google", Address: "https://site.example/dir/page"}

func TestPagesThatOnceGotWrongVerdicts(t *testing.T) {
	says := map[string]string{
		"crumb-with-href":       `add itemid="https://site.example/a"`,
		"lower-case-type":       "lenient consumers take it",
		"time-as-date":          "write a date that exists",
		"entity-in-url":         `write "https://site.example/?a=1&b=2&c=3"`,
		"stars-on-article":      "move the rating",
		"links-are-no-carousel": "if the linked pages are",
	}
	_, rows, _ := strings.Cut(string(fixture.ReadFile("testdata/verdicts/expected.tsv")), "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(row, "\t")
		name, feature, qualifies, rule := cells[0], cells[1], cells[2] == "yes", cells[3]
		page := string(fixture.ReadFile("testdata/verdicts/" + name + ".html"))
		for _, options := range []lint.Options{google, fetched} {
			report := check(t, page, options)
			features := strings.Fields(featuresOf(report))
			isRight := slices.Contains(features, feature) == qualifies && slices.Contains(features, "!"+feature) != qualifies
			if feature != "" && !isRight || !strings.Contains(rulesOf(report), rule) {
				t.Errorf("%s gives %s\n%s", name, features, textOf(report))
			}
			if out := written(t, "text", options, [2]string{name, page}); !strings.Contains(out, says[name]) {
				t.Errorf("%s does not say %s:\n%s", name, says[name], out)
			}
		}
	}
}

// expectVerdicts wants each page to have a verdict, which starts with "!" if it is negative.
func expectVerdicts(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		for _, options := range []lint.Options{google, fetched} {
			report := check(t, c[1], options)
			if !slices.Contains(strings.Fields(featuresOf(report)), c[0]) {
				t.Errorf("%s\nwants %s, but gives %s:\n%s", c[1], c[0], featuresOf(report), textOf(report))
			}
		}
	}
}

func TestOnlyTheActivePriceCounts(t *testing.T) {
	offer := func(members string) string {
		return block("Product", `"name":"L","image":"a.jpg","offers":{"@type":"Offer",`+members+`}`)
	}
	const price = `{"@type":"UnitPriceSpecification","price":9,"priceCurrency":"EUR"`
	const struck, members = price + `,"priceType":"ListPrice"}`, price + `,"validForMemberTier":{"@id":"/t#gold"}}`
	expectVerdicts(t, [][2]string{
		{"!merchant-listing", offer(`"priceSpecification":[` + struck + `,` + members + `]`)},
		{"!product-snippet", offer(`"priceSpecification":` + members)},
		{"merchant-listing", offer(`"priceSpecification":[` + struck + `,` + price + `}]`)},
		{"!merchant-listing", offer(`"priceSpecification":[` + struck + `,{"price":5}]`)},
		{"!merchant-listing", offer(`"price":5,"priceSpecification":` + members)},
		{"merchant-listing", offer(`"price":5,"priceCurrency":"EUR","priceSpecification":` + struck)},
	})
}

func TestACrumbNeedsAnAddress(t *testing.T) {
	inJSON := func(first, last string) string {
		const crumb = `{"@type":"ListItem","name":"A","position":%d,"item":%s}`
		return block("BreadcrumbList", `"itemListElement":[`+fmt.Sprintf(crumb+","+crumb, 1, first, 2, last)+`]`)
	}
	inHTML := func(first, last string) string {
		const crumb = `<p itemprop=itemListElement itemscope itemtype=https://schema.org/ListItem>%s` +
			`<b itemprop=name>A</b><meta itemprop=position content=%d></p>`
		return scope("BreadcrumbList") + fmt.Sprintf(crumb+crumb, first, 1, last, 2)
	}
	for _, bad := range []string{
		`"Lakes"`, `"Lakes and rivers"`, `{"@id":"Lakes"}`, `{"@id":7,"name":"A"}`, `{"@id":["/a"],"name":"A"}`,
		`"javascript:void(0)"`, `"{{ url }}"`,
	} {
		expectVerdicts(t, [][2]string{{"!breadcrumb", inJSON(bad, `"/b"`)}, {"!breadcrumb", inJSON(`"/a"`, bad)}})
	}
	const link = `<a itemprop=item href=lakes></a>`
	expectVerdicts(t, [][2]string{
		{"breadcrumb", inJSON(`{"@id":"/a"}`, `""`)},
		{"breadcrumb", inJSON(`"/a"`, `{"name":"A"}`)},
		{"!breadcrumb", inJSON(`{"name":"A"}`, `"/b"`)},
		{"breadcrumb", inJSON(`{"@id":"https://h.example/","name":"A"}`, `null`)},
		{"!breadcrumb", inJSON(`{"@id":"","name":"A"}`, `null`)},
		{"breadcrumb", inHTML(link, `<a itemprop=item href=""></a>`)},
		{"!breadcrumb", inHTML(`<a itemprop=item href=" "></a>`, link)},
		{"!breadcrumb", inHTML(`<b itemprop=item>Node.js</b>`, link)},
	})
}

func TestGuidelines(t *testing.T) {
	const review = `{"@type":"Review","reviewRating":{"@type":"Rating","ratingValue":4},"author":`
	const job = `"datePosted":"2026-01-01","hiringOrganization":"H","jobLocation":{"@type":"Place","address":"Oslo"}`
	const video = `"name":"V","thumbnailUrl":"v.jpg","uploadDate":"2026-01-01",`
	clip := func(start string) string { return `{"@type":"Clip","name":"C","url":"/v","startOffset":` + start + `}` }
	list := func(first, second string) string {
		const element = `{"@type":"ListItem","position":`
		return block("ItemList", `"itemListElement":[`+element+`1,`+first+`},`+element+`2,`+second+`}]`)
	}
	thing := func(typeName, url string) string {
		return `"item":{"@type":"` + typeName + `","name":"A","image":"a.jpg","url":"` + url + `"}`
	}
	notes := func(name string) string { return `"` + name + `":{"itemListElement":{"@type":"ListItem","name":"A"}}` }
	group := func(first, second string) string {
		const variant = `{"@type":"Product","offers":{"@type":"Offer","price":1},`
		return block("ProductGroup", `"name":"G","productGroupID":"G","hasVariant":[`+variant+first+`},`+variant+second+`}]`)
	}
	expectVerdicts(t, [][2]string{
		{"product-snippet", block("Product", `"name":"L","review":[`+review+`""},`+review+`"A"}]`)},
		{"!product-snippet", block("Product", `"name":"L","review":[`+review+`""}]`)},
		{"!review-snippet", block("Product", `"name":"L","review":[`+review+`""},`+review+`"A"}]`)},
		{"pros-and-cons", block("Product", `"review":`+review+`"A",`+notes("positiveNotes")+`,`+notes("negativeNotes")+`}`)},
		{"!pros-and-cons", block("Product", `"review":`+review+`"A",`+notes("negativeNotes")+`}`)},
		{"recipe", block("Recipe", `"name":"S","image":"a.jpg","recipeYield":2,"nutrition":{"calories":"9 kcal"}`)},
		{"job-posting", block("JobPosting", job+`,"title":"Cook","description":"You cook."`)},
		{"!job-posting", block("JobPosting", job+`,"title":"Cook","description":"Cook"`)},
		{"carousel", list(thing("Recipe", "#a"), thing("Recipe", "#b"))},
		{"!carousel", list(thing("Recipe", "#a"), thing("Movie", "#b"))},
		{"!carousel", list(`"url":"/a"`, `"url":"/a"`)},
		{"product-variants", group(`"sku":"1"`, `"sku":"2","inProductGroupWithID":"G"`)},
		{"!product-variants", group(`"sku":"1"`, `"sku":"1"`)},
		{"!product-variants", group(`"sku":"1"`, `"name":"B"`)},
		{"!product-variants", group(`"sku":"1"`, `"sku":"2","inProductGroupWithID":"H"`)},
		{"video-key-moments", block("VideoObject", video+`"duration":"PT30S","hasPart":[`+clip("1")+`,`+clip("9")+`]`)},
		{"!video-key-moments", block("VideoObject", video+`"duration":"PT29S","hasPart":`+clip("1"))},
		{"!video-key-moments", block("VideoObject", video+`"hasPart":[`+clip("1")+`,`+clip("1")+`]`)},
	})
	if report := check(t, list(`"url":"/a"`, `"url":"B"`), google); hasErrors(report) {
		t.Errorf("a list of links, which may not be meant for a carousel, gives %s", textOf(report))
	}
	if report := check(t, list(`"url":"/a",`+thing("NewsArticle", "/a"), `"url":"/b"`), google); featuresOf(report) != "" {
		t.Errorf("a list of articles gives %s", featuresOf(report))
	}
}

func TestMarkupThatMayGoUnseen(t *testing.T) {
	organization := block("Organization", `"name":"H","url":"/","logo":"a.png"`)
	const data = `{"@context":"https://schema.org","@type":"Organization"}`
	far := strings.Repeat("<p>text", 2000)
	for _, c := range [][2]string{
		{"noindex", organization + far + `<meta name=GoogleBot content="follow,NOINDEX">`},
		{"noindex", `<meta name=robots content=none>` + organization},
		{"", `<meta name=robots content="index, max-image-preview: none, noimageindex">` + organization},
		{"", `<meta name=otherbot content=noindex>` + organization},
		{"", `<meta name=robots content=noindex>`},
		{"markup-in-script", far + `<script>add(` + data + `)</script>`},
		{"", organization + `<script>hydrate("application/ld+json", ` + data + `)</script>`},
	} {
		if report := check(t, c[1], google); rulesOf(report) != c[0] {
			t.Errorf("%.200s gives %s", strings.ReplaceAll(c[1], far, ""), textOf(report))
		}
	}
}

func TestVerdictsDoNotDependOnKnowingTheAddress(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		if strings.Contains(string(page.HTML), `"@id"`) {
			continue // an address lets a relative identifier meet an absolute one
		}
		with := check(t, string(page.HTML), lint.Options{Profile: "google", Address: page.URL})
		if without := check(t, string(page.HTML), google); featuresOf(with) != featuresOf(without) {
			t.Errorf("%s gives %s, but as a file %s", page.Name, featuresOf(with), featuresOf(without))
		}
	}
}
