package lint_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

const (
	soundOffer  = `"offers":{"@type":"Offer","price":9,"priceCurrency":"EUR"}`
	soundRating = `"aggregateRating":{"@type":"AggregateRating","ratingValue":4,"reviewCount":3}`
)

func reviewBy(author string) string {
	return `"author":"` + author + `","reviewRating":{"@type":"Rating","ratingValue":4}`
}

func TestOtherFormsOfPricesAndReviews(t *testing.T) {
	const delivery = `"priceSpecification":{"@type":"DeliveryChargeSpecification","price":4,"priceCurrency":"EUR"}`
	const person = `{"@type":"Person","name":"A"}`
	reviewedApart := func(author string) string {
		review := block("Review", reviewBy(author)+`,"itemReviewed":{"@id":"#p"}`)
		return block("Product", `"@id":"#p","name":"L"`) + review
	}
	twoReviews := `"name":"L","review":[{` + reviewBy("A") + `},{"@type":"Review",` + reviewBy("B") + `}]`
	expectVerdicts(t, [][2]string{
		{"!merchant-listing", block("Product", `"name":"L","image":"a.jpg","offers":{"@type":"Offer",`+delivery+`}`)},
		{"product-snippet", reviewedApart("A")},
		{"!product-snippet", reviewedApart("")},
		{"!review-snippet", block("Book", twoReviews)},
		{"review-snippet", block("Book", twoReviews+","+soundRating)},
		{"review-snippet", strings.Replace(block("Car", `"name":"L",`+soundRating), `"Car"`, `["Car","Product"]`, 1)},
		{"!profile-page", block("ProfilePage", `"mainEntity":[`+person+`,`+person+`]`)},
	})
	if report := check(t, block("Car", `"name":"L",`+soundRating), google); featuresOf(report) != "" {
		t.Errorf("a car that is no Product gives %s", featuresOf(report))
	}
}

func TestOtherFormsGetAFixThatHelps(t *testing.T) {
	const struck = `"priceSpecification":{"price":9,"priceCurrency":"EUR","priceType":"ListPrice"}`
	for _, c := range [][2]string{
		{`write "https://h.example/"`, block("Organization", `"url":"https:&#x2F;&#x2F;h.example&#47;"`)},
		{"beside the price that anyone pays", block("Product", `"offers":{"@type":"Offer",`+struck+`}`)},
		{"such as Product", block("Review", reviewBy("A")+`,"itemReviewed":"Lamp"`)},
		{"fix: fill it in\n", block("Book", `"name":"B","review":{"@type":"Review",`+reviewBy("")+`}`)},
	} {
		if out := written(t, "text", google, [2]string{"a.html", c[1]}); !strings.Contains(out, c[0]) {
			t.Errorf("%s does not say %s:\n%s", c[1], c[0], out)
		}
	}
}

func TestCardsBesideTheMainProductDoNotFailItsPage(t *testing.T) {
	page := func(members string) string {
		card := func(name string) string {
			return scope("Product") + `<a itemprop=url href=/` + name + `><b itemprop=name>` + name + `</b></a></div>`
		}
		main := block("Product", `"name":"Ash lamp","image":"a.jpg"`+members)
		return `<h1>Ash lamp</h1>` + main + card("A") + card("B")
	}
	report := check(t, page(","+soundOffer), google)
	if hasErrors(report) || !strings.Contains(rulesOf(report), "rich-result-required") {
		t.Errorf("a sound product gives %s", textOf(report))
	}
	if !hasErrors(check(t, page(""), google)) {
		t.Error("a main product with no offer passes")
	}
	strict := lint.Options{Profile: "google", Severities: lint.Severities{"rich-result-required": lint.Error}}
	if !hasErrors(check(t, page(","+soundOffer), strict)) {
		t.Error("the severity that was chosen does not hold for cards")
	}
}

func TestAStandingThatIsNotNeededHidesNoLoss(t *testing.T) {
	var baseline lint.Baseline
	book := block("Book", `"name":"Tides"`)
	for _, page := range append(fixture.Pages(t), fixture.Page{Name: "book", HTML: []byte(book)}) {
		recorded := check(t, string(page.HTML), lint.Options{Known: baseline.Known(page.Name)})
		baseline.Record(page.Name, recorded.Faults, recorded.Standing)
		again := check(t, string(page.HTML), lint.Options{Known: baseline.Known(page.Name), NoStanding: true})
		if len(again.Lost)+len(again.Gained) > 0 {
			t.Errorf("%s is unchanged, but lost %q and gained %q", page.Name, again.Lost, again.Gained)
		}
	}
	for _, changed := range []string{block("Movie", `"name":"Tides"`), book + block("Book", `"name":"Knots"`), "<p>"} {
		if len(check(t, changed, lint.Options{Known: baseline.Known("book"), NoStanding: true}).Lost) != 1 {
			t.Errorf("%s has not lost the book", changed)
		}
	}
}
