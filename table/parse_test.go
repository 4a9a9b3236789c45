package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

const books = `types = ["Book"]
[[column]]
name = "name"
[[column]]
name = "pages"
type = "count"
from = "numberOfPages | meta:pages"
`

func TestOwnKindAsPeopleSaveIt(t *testing.T) {
	page := []byte(pagetest.Thing("Book", `"name":"Tides"`) + "<meta name=pages content=120>")
	for _, source := range []string{books, "\uFEFF" + strings.ReplaceAll(books, "\n", "\r\n")} {
		kind := fixture.Must(table.Parse([]byte(source)))
		row := fixture.Must(itemgraph.ExtractRow(t.Context(), page, kind, itemgraph.Options{}))
		if got := fmt.Sprint(row); got != "map[name:Tides pages:120]" {
			t.Errorf("got %s", got)
		}
	}
}

func TestFaultsOfAKindAreNamed(t *testing.T) {
	const column = "[[column]]\nname = 'a'\n"
	for source, want := range map[string]string{
		"":                                             "no [[column]]",
		"types = ['Prodcut']\n" + column:               `did you mean "Product"`,
		column + "form = 'b'":                          `unknown key "column.form"`,
		column + "type = 'nmuber'":                     `did you mean "number"`,
		column + "from = 'b[0]'":                       `column 1 ("a")`,
		column + "from = 'ofers.prise'":                `did you mean "offers"`,
		column + "from = '... | b'":                    "not inherited",
		column + "from = 'css(a'":                      "not closed",
		"extends = 'job'\n" + column + "type = 'x'":    `column 1 ("a")`,
		"extends = 'prodcut'":                          `did you mean "product"`,
		column + "with = 'b'":                          "no earlier column",
		column + "above = 0":                           "above needs",
		column + column:                                "an earlier column",
		"[[column]]\nname = 'Error'":                   "tables have a column",
		"[signs]\nname = []\n" + column:                "not one of the page's tags",
		column + "type = 'term'\nenumeration = 'Book'": "no enumeration",
		"name = ":                                      "line 1",
	} {
		if _, err := table.Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", source, err, want)
		}
	}
}

// FuzzKind checks that any kind is refused or can fill its rows.
func FuzzKind(f *testing.F) {
	page := fixture.Product("a") + priced("Mug", 1, `,"author":"A and B","startDate":"2020"`) + "<h1>Mug</h1>"
	f.Add(books, page)
	for _, name := range table.Names() {
		f.Add(fixture.Must(table.Named(name)).Source(), page)
	}
	f.Fuzz(func(t *testing.T, source, page string) {
		kind, err := table.Parse([]byte(source))
		if err != nil {
			return
		}
		rows, _ := itemgraph.ExtractRows(t.Context(), []byte(page), kind, itemgraph.Options{})
		row, _ := itemgraph.ExtractRow(t.Context(), []byte(page), kind, itemgraph.Options{})
		for _, row := range append(rows, row) {
			for column, cell := range row {
				if list, isList := cell.([]string); cell == nil || isList && len(list) == 0 {
					t.Errorf("%s is there, but empty", column)
				}
			}
		}
	})
}
