package lint_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

func hasErrors(report *lint.Report) bool {
	return slices.ContainsFunc(report.Messages, func(m lint.Message) bool { return m.Severity == lint.Error })
}

// featuresOf lists the verdicts, with a "!" before each that is negative.
func featuresOf(report *lint.Report) string {
	var names []string
	for _, v := range report.Verdicts {
		names = append(names, map[bool]string{false: "!"}[v.Qualifies]+v.Feature)
	}
	return strings.Join(names, " ")
}

func TestEachFaultGetsItsMessage(t *testing.T) {
	says := map[string]string{
		"dangling-id": "dangling-id", "date-feb30": "expects a date", "date-go": `write "2026-01-02T10:00:00+00:00"`,
		"date-us": "expects a date", "wrong-range": "wrong-range", "crumb-bad-url": `no usable "item"`,
		"no-position": `no "position"`, "position-text": "invalid-position", "no-event-location": `no "location"`,
		"at-type": `did you mean "@type"`, "availability-text": `did you mean "InStock"`,
		"availability-typo": `did you mean "InStock"`, "availability-wrong-enum": "member of ItemAvailability",
		"context-typo": `did you mean "https://schema.org"`, "count-text": `write "10"`, "count-zero": "invalid-count",
		"currency-sign": `write "EUR"`, "dup-key": "duplicate-key", "gtin-bad": "invalid-gtin",
		"image-empty": `"image" is empty`, "name-undefined": "placeholder", "no-currency": `no "priceCurrency"`,
		"no-name": `no "name"`, "no-offer-review-rating": `no "offers", "review" or`, "no-price": `no "price"`,
		"no-review-author": `no "author"`, "no-type": "missing-type", "offers-is-person": "type Person",
		"offers-is-text": `not the text "89 EUR"`, "price-comma": `write "1299.00"`, "price-empty": `"price" is empty`,
		"price-sign": `write "89.00"`, "prop-typo": `did you mean "offers"`, "rating-range": "outside its scale",
		"trailing-comma": "jsonld-repaired", "type-typo": `did you mean "Product"`, "duration-text": `write "PT10M"`,
		"no-recipe-image": `no "image"`, "date-no-zone": "missing-time-zone",
	}
	paths := fixture.Must(filepath.Glob("testdata/faults/*.*.html"))
	if len(paths) != len(says) {
		t.Errorf("there are %d pages for %d faults", len(paths), len(says))
	}
	for _, path := range paths {
		name := strings.Split(filepath.Base(path), ".")
		clean := check(t, string(fixture.ReadFile("testdata/faults/"+name[0]+".html")), google)
		if hasErrors(clean) || len(clean.Verdicts) == 0 || strings.Contains(featuresOf(clean), "!") {
			t.Errorf("the clean %s gives %s\n%s", name[0], featuresOf(clean), textOf(clean))
		}
		got := textOf(check(t, string(fixture.ReadFile(path)), google))
		if want := says[name[1]]; !strings.Contains(got, want) || strings.Contains(textOf(clean), want) {
			t.Errorf("%s gives no new %s:\n%s", path, want, got)
		}
	}
}

func TestGooglesExamplesQualify(t *testing.T) {
	// The features of the pages that are not named after their own. A summary page is only a carousel.
	features := map[string]string{
		"carousel": "carousel recipe", "image-license-metadata": "image-metadata", "movie": "carousel",
		"qapage": "qa-page", "recipe": "recipe carousel",
	}
	fence := regexp.MustCompile("(?ms)^ *```[^\n]*\n(.*?)^ *```")
	isItem := regexp.MustCompile(`(?s)^(<|\{\s*"@context").*schema\.org`)
	elision := regexp.MustCompile(`(?m)^\s*\.\.\.`)
	examples := 0
	for _, file := range fixture.Glob(t, "specs/rich-results", "*.md") {
		page := strings.TrimSuffix(filepath.Base(file), ".md")
		wanted := append(strings.Fields(features[page]), page)
		for _, found := range fence.FindAllStringSubmatch(string(fixture.Read(t, file)), -1) {
			example := strings.TrimSpace(found[1])
			// The examples of a price leave out the image, which that same page requires.
			isExcerpt := page == "merchant-listing" && !strings.Contains(example, "image")
			if !isItem.MatchString(example) || elision.MatchString(example) {
				continue
			}
			examples++
			report := check(t, example, google)
			got := strings.Fields(featuresOf(report))
			qualifies := slices.ContainsFunc(wanted, func(feature string) bool { return slices.Contains(got, feature) })
			if hasErrors(report) || !qualifies && !isExcerpt {
				t.Errorf("%s: %.200s\ngives %s\n%s", page, example, got, textOf(report))
			}
		}
	}
	if examples < 80 {
		t.Errorf("found only %d examples", examples)
	}
}

func TestWhereFeaturesApply(t *testing.T) {
	const publisher = `"publisher":{"@id":"#org"}`
	const crumb = `{"@type":"ListItem","name":"A","position":`
	const rating = `"aggregateRating":{"@type":"AggregateRating","ratingValue":4,"ratingCount":2}`
	const offer = `"offers":{"@type":"Offer","price":1,"priceCurrency":"EUR"}`
	const lamp = `"@id":"#lamp","name":"Lamp","image":"a.jpg"`
	for _, c := range [][2]string{
		{"article", block("Article", `"publisher":{"@type":"Organization"}`)},
		{"article", block("Article", publisher) + block("Store", `"@id":"#org"`)},
		{"organization", block("Organization", `"name":"H"`)},
		{"breadcrumb", block("BreadcrumbList", `"itemListElement":[`+crumb+`2},`+crumb+`1,"item":"/"}]`)},
		{"!breadcrumb", block("BreadcrumbList", `"itemListElement":[`+crumb+`1},`+crumb+`2,"item":"/"}]`)},
		{"", block("ItemList", `"itemListElement":[{"@type":"ListItem","item":{"@type":"Product"}}]`)},
		{"!product-snippet", block("WebPage", `"mainEntity":{"@type":"Product","name":"Lamp"}`)},
		{"merchant-listing product-snippet", block("Product", lamp+`,"isRelatedTo":{"@type":"Product"},`+offer)},
		{"merchant-listing product-snippet", block("Product", lamp) + block("Product", `"@id":"#lamp",`+offer)},
		{"product-snippet review-snippet", block("Product", lamp) + block("Review",
			`"itemReviewed":{"@id":"#lamp"},"author":"A","reviewRating":{"@type":"Rating","ratingValue":4}`)},
		{"article !review-snippet", block("Article", `"headline":"H",`+rating)},
		{"!event", block("Event", `"name":"E","startDate":"2026-01-01","location":{"@type":"VirtualLocation"}`)},
		{"!recipe", block("Recipe", `"name":"S","image":"a.jpg",`)},
		{"!recipe", block("Recipe", `"name":"S","image":{"@id":"#gone"}`)},
		{"recipe", scope("Recipe") + `<b itemprop=name>S</b><img itemprop=image src=a.jpg>`},
		{"!recipe", scope("Recipe") + `<b itemprop=name>S</b><img itemprop=image data-src=a.jpg>`},
		{"!how-to", block("HowTo", `"name":"H"`)},
		{"", script(`{"@type":"Recipe"}`)},
	} {
		if got := featuresOf(check(t, c[1], google)); got != c[0] {
			t.Errorf("%s gives %q, want %q", c[1], got, c[0])
		}
	}
}

func TestOneWarningForAnItemsRecommendations(t *testing.T) {
	offers := strings.Repeat(`{"@type":"Offer","price":1,"priceCurrency":"EUR"},`, 3)
	report := check(t, block("Product", `"name":"L","image":"a.jpg","offers":[`+offers+`null]`), google)
	if rulesOf(report) != "rich-result-recommended" || strings.Count(textOf(report), "offers.availability") != 1 {
		t.Error(textOf(report))
	}
}

func TestFaultsThatCostNothingAreExcused(t *testing.T) {
	const stray = `<b itemprop=name>S</b>`
	const image = `<img itemprop=image src=a.jpg>`
	chosen := lint.Options{Profile: "google", Severities: lint.Severities{"orphan-property": lint.Error}}
	for _, c := range []struct {
		page    string
		options lint.Options
		fails   bool
	}{
		{stray + scope("Recipe") + stray + image, google, false},
		{stray + scope("Recipe") + stray + image, chosen, true},
		{stray + scope("Recipe") + stray + image, lint.Options{}, true},
		{stray, google, true},
		{block("Article", `"name":"A"`) + `<div itemtype="https://schema.org/Recipe">` + stray, google, true},
	} {
		if report := check(t, c.page, c.options); hasErrors(report) != c.fails {
			t.Errorf("%+v gives %s", c, textOf(report))
		}
	}
}
