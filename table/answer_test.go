package table_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

func answersOf(t *testing.T, kind *table.Kind, page string, options table.Options) []table.Answer {
	t.Helper()
	doc := pagetest.Extract(t, page, itemgraph.Options{Address: address, Table: kind})
	return fixture.Must(kind.Answers(doc, options))
}

func TestADocumentServesOnlyTheKindThatItWasReadFor(t *testing.T) {
	products := fixture.Must(table.Named("product"))
	for _, options := range []itemgraph.Options{{}, pagetest.Tidy(), {Table: fixture.Must(table.Named("article"))}} {
		_, err := products.Rows(pagetest.Extract(t, priced("Mug", 1), options), table.Options{})
		if !errors.Is(err, table.ErrOtherReading) {
			t.Errorf("got %v", err)
		}
	}
}

func TestExplain(t *testing.T) {
	page := meta("og:image", "/mug.jpg") + "\n" + product(`"name":"Mug","sku":"N/A","offers":{"price":0}`)
	a := answersOf(t, fixture.Must(table.Named("product")), page, table.Options{Explain: true})[0]
	for column, want := range map[string]string{
		"name": "jsonld name 2", "image": "meta og:image 1", "url": "address page:address 0",
	} {
		if s := a.Sources[column]; fmt.Sprint(s.Syntax, " ", s.Path, " ", s.Span.Line) != want {
			t.Errorf("%s comes from %+v, want %s", column, s, want)
		}
	}
	for column, want := range map[string]string{"sku": "is a placeholder", "price": "is not above 0", "brand": "nothing at"} {
		if !strings.Contains(a.Nulls[column], want) {
			t.Errorf("%s is null because %q, want %s", column, a.Nulls[column], want)
		}
	}
	if len(a.Sources)+len(a.Nulls) != len(a.Kind.Columns)-1 || !strings.Contains(a.Subject, "only such thing") {
		t.Errorf("got %+v", a)
	}
}

func TestNotes(t *testing.T) {
	const script = `<script>add({"@context":"https://schema.org","@type":"Product","name":"Mug"})</script>`
	for page, want := range map[string]string{
		priced("Mug", 1): "<nil>",
		priced("Mug", 1) + meta("product:price:amount", "1.00"): "<nil>",
		priced("Mug", 1) + meta("product:price:amount", "2"):    "[conflicting-price]",
		priced("Mug", 1) + priced("Pot", 2):                     "[listing]",
		script:                                                  "[markup-in-script]",
		script + priced("Mug", 1):                               "<nil>",
	} {
		a := answersOf(t, fixture.Must(table.Named("product")), page, table.Options{})[0]
		if got := fmt.Sprint(a.Row["notes"]); got != want {
			t.Errorf("got %s, want %s, of %s", got, want, page)
		}
	}
}

func TestSeveralKinds(t *testing.T) {
	products := fixture.Must(table.Named("product"))
	either := fixture.Must(table.AnyOf(products, fixture.Must(table.Parse([]byte(books)))))
	for page, want := range map[string]any{
		priced("Mug", 1): "product", pagetest.Thing("Book", `"name":"Tides"`): "thing", "<h1>Sign in</h1>": nil,
	} {
		if a := answersOf(t, either, page, table.Options{})[0]; a.Row[table.KindColumn] != want || a.Found != (want != nil) {
			t.Errorf("%s gives %+v", page, a)
		}
	}
	clashing := fixture.Must(table.Parse([]byte("types = ['Book']\n[[column]]\nname = 'price'")))
	if _, err := table.AnyOf(products, clashing); err == nil || !strings.Contains(err.Error(), `"price" has another type`) {
		t.Errorf("one name with two types gives %v", err)
	}
}

// The default limit on work stops a page whose cost is quadratic long before these sizes.
func TestManyVariantsTakeLinearWork(t *testing.T) {
	n := 20_000
	if testing.Short() {
		n = 1000
	}
	var properties, members, listed strings.Builder
	for i := range n {
		fmt.Fprintf(&properties, `"p%d":1,`, i)
		members.WriteString(product(fmt.Sprintf(`"sku":"v%d","isVariantOf":{"@id":"#g"},"offers":{"price":%d}`, i, i+1)))
		fmt.Fprintf(&listed, `{"@type":"Product","sku":"v%d","offers":{"price":%d,"url":"?size=%[1]d"}},`, i, i+1)
	}
	kind := fixture.Must(table.Named("product"))
	for _, page := range []string{
		pagetest.Thing("ProductGroup", properties.String()+`"@id":"#g","name":"Coat"`) + members.String(),
		pagetest.Thing("ProductGroup", `"name":"Coat","hasVariant":[`+strings.TrimSuffix(listed.String(), ",")+`]`),
	} {
		each := answersOf(t, kind, page, table.Options{Each: true})
		if last := each[len(each)-1].Row; len(each) != n || last["name"] != "Coat" || last["price"] != float64(n) {
			t.Errorf("there are %d rows, and the last is %v", len(each), last)
		}
		if main := answersOf(t, kind, page, table.Options{})[0].Row; main["price"] != 1.0 || main["sku"] != nil {
			t.Errorf("the main row is %v", main)
		}
	}
}
