package table_test

import (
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
		`<meta property=og:type content=" pro&amp;#100;uct "><meta property=og:title content=Lamp>`,
	} {
		if checkShortcuts(t, page, []byte(page)) == 0 {
			t.Errorf("%s gives no row", page)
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
