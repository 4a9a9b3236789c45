package table_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

// checkShortcuts compares the rows of a page that was read for each kind with those of one that was read whole.
func checkShortcuts(t *testing.T, name string, page []byte) (rows int) {
	options := itemgraph.Options{Address: "https://h.example/"}
	for _, kindName := range append(table.Names(), table.Auto) {
		kind := fixture.Must(table.Named(kindName))
		got := fixture.Must(itemgraph.ExtractRows(t.Context(), page, kind, options))
		want := fixture.Must(itemgraph.ExtractRows(t.Context(), page, kind.WithoutShortcuts(), options))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s as %s gives %v, want %v", name, kindName, got, want)
		}
		if kindName != "preview" && kindName != table.Auto {
			rows += len(got)
		}
	}
	return rows
}

func TestReadingForOneKindChangesNoRow(t *testing.T) {
	for _, page := range []string{
		`<p class="a hproduct"><b class=fn>Lamp</b>`,
		`<p class=h-product><b class=p-name>Lamp</b>`,
		`<p class=hentry><i class=hproduct><b class=fn>Lamp</b>`,
		"\xFF\xFE" + string(widened(`<p class=hproduct><b class=fn>Lamp</b>`)),
		`<p itemscope itemtype="http://data-vocabulary.org/Product"><b itemprop=name> Lamp </b>`,
		`<p itemscope itemtype="www.schema.org/product/"><b itemprop=Name>Lamp</b>`,
		pagetest.Thing("Brand, Product", `"name":"Lamp"`),
		`<p itemscope itemtype="https://schema.org/&#80;roduct"><b itemprop=name>Lamp</b>`,
		`<p vocab="https://schema.org/" typeof=Car><b property=name>Lamp</b>`,
		pagetest.Thing(`\u0050roduct`, `"name":"Lamp"`),
		pagetest.Thing("schema:Car", `"name":"Lamp"`),
		pagetest.Script(`{"@context":"https://schema.org","@graph":[{"type":["Thing","Recipe"],"name":"Soup"}]}`),
		pagetest.Script(`{"@context":{"is":"@type","@vocab":"https://schema.org/"},"is":"Product","name":"Lamp"}`),
		pagetest.Script(`"{\"@context\":\"https://schema.org\",\"@type\":\"Product\",\"name\":\"Lamp\"}"`),
		pagetest.Script(`{'@context':'https://schema.org','@type':'Product','name':'Lamp'}`),
		`<meta name=OG:Price:Amount value=12>`,
		`<meta property=og:type content=" pro&amp;#100;uct "><meta property=og:title content=Lamp>`,
	} {
		if checkShortcuts(t, page, []byte(page)) == 0 {
			t.Errorf("%s gives no row", page)
		}
	}
}

// spellings put a text where a table may take it for a type or a label.
var spellings = []string{
	`<p itemscope itemtype="%s"><b itemprop=name>Lamp</b>`,
	`<p itemscope itemtype="https://schema.org/%s"><b itemprop=name>Lamp</b>`,
	`<p class="%s"><b class="fn p-name">Lamp</b>`,
	`<meta property=og:type content="%s"><title>Lamp</title>`,
	`<meta property="%s" content=12><title>Lamp</title>`,
	pagetest.Thing("%s", `"name":"Lamp"`),
	pagetest.Script(`{"@context":"%s","@type":"Product","name":"Lamp"}`),
	pagetest.Script(`{"@type":"%s","name":"Lamp"}`),
}

func FuzzShortcuts(f *testing.F) {
	for _, text := range []string{
		"Product", "product.item", "Brand,%20Car", "Thing Event", "schema.orgRecipe", "hrecipe", "h-product",
		"http://data-vocabulary.org/Product", "product:price:amount", "HTTP://WWW.SCHEMA.ORG#jobposting/", "Dentist",
		"h-other \xFF",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spelling := range spellings {
			page := fmt.Sprintf(spelling, text)
			checkShortcuts(t, page, []byte(page))
		}
	})
}

func TestARowFromAGarbledTitleHasItsNote(t *testing.T) {
	kind := fixture.Must(table.Named("preview"))
	row := fixture.Must(itemgraph.ExtractRow(t.Context(), []byte("<title>Caf\xE9</title>"), kind, itemgraph.Options{}))
	if !reflect.DeepEqual(row["notes"], []string{table.NoteEncodingDoubt}) {
		t.Errorf("got %v", row)
	}
}

func TestATableOfReviewedItemsReadsReviews(t *testing.T) {
	kind := fixture.Must(table.Parse([]byte(`name = "reviewed"
		types = ["h-item"]
		column = [{name = "name", from = "name"}]`)))
	page := `<p class=hreview><b class=item><i class=fn>Lamp</i></b>`
	if rows := fixture.Must(itemgraph.ExtractRows(t.Context(), []byte(page), kind, itemgraph.Options{})); len(rows) != 1 {
		t.Errorf("got %v", rows)
	}
}

func TestAPageWithNoClueGoesUnread(t *testing.T) {
	page := pagetest.Thing("Article", `"name":"On lamps"`) + `<meta property=og:type content=article>`
	for name, items := range map[string]int{"product": 0, "article": 2} {
		doc := fixture.Must(itemgraph.Extract([]byte(page), itemgraph.Options{Table: fixture.Must(table.Named(name))}))
		if len(doc.Items) != items {
			t.Errorf("as %s it has %d items, want %d", name, len(doc.Items), items)
		}
	}
}

func widened(ascii string) (utf16 []byte) {
	for _, c := range []byte(ascii) {
		utf16 = append(utf16, c, 0)
	}
	return utf16
}

func TestReadingForOneKindChangesNoRowOfARealPage(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		checkShortcuts(t, page.Name, page.HTML)
	}
}
