package table_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/table"
)

func TestExtends(t *testing.T) {
	kind := fixture.Must(table.Parse([]byte(`extends = "product"
		[[column]]
		name = "price"
		from = "... | css(.price)"
		[[column]]
		name = "sku"
		from = "css(#buy)@data-sku"
		[[column]]
		name = "stock"
		type = "count"
		from = "css(#state).json(product.sizes.0.stock)"`)))
	const state = `<script id=state type=application/json>{"product":{"sizes":[{"stock":3}]}}</script>`
	const shown = `<b class=price><s>€30</s> €19<sup>99</sup></b><button id=buy data-sku=007></button>`
	for page, want := range map[string]string{
		shown + state:                          "19.99 EUR 007 3",
		shown + priced("Mug", 5, `,"sku":"M"`): "5 <nil> 007 <nil>",
		priced("Mug", 5, `,"sku":"M"`):         "5 <nil> <nil> <nil>",
		"<h1>Sign in</h1>":                     "<nil> <nil> <nil> <nil>",
	} {
		row := answersOf(t, kind, page, table.Options{})[0].Row
		if got := fmt.Sprintf("%v %v %v %v", row["price"], row["currency"], row["sku"], row["stock"]); got != want {
			t.Errorf("got %s, want %s, of %s", got, want, page)
		}
	}
	inherited := fixture.Must(table.Named("product")).Columns
	want := slices.Insert(slices.Clone(inherited), len(inherited)-1, table.Column{Name: "stock", Type: table.Integer})
	if !slices.Equal(kind.Columns, want) {
		t.Errorf("the columns are %v", kind.Columns)
	}
}

func TestListsKeepURLsAndLabelsJoin(t *testing.T) {
	kind := fixture.Must(table.Parse([]byte(`types = ["Product"]
		column = [{name = "sameAs", type = "list"}, {name = "color", type = "label", join = "/"}]`)))
	page := product(`"sameAs":["https://a.example/1","https://b.example/2"],"color":["Red","Blue"]`)
	const want = "map[color:Red/Blue sameAs:[https://a.example/1 https://b.example/2]]"
	if got := fmt.Sprint(answersOf(t, kind, page, table.Options{})[0].Row); got != want {
		t.Errorf("got %s", got)
	}
}

// Users made their kind files from the built-in ones of version 1.
func TestKindFilesOfVersion1Open(t *testing.T) {
	paths := fixture.Must(filepath.Glob("testdata/v1/*.toml"))
	if len(paths) != len(table.Names()) {
		t.Fatalf("there are %d files", len(paths))
	}
	for _, path := range paths {
		old, err := table.Parse(fixture.ReadFile(path))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		own := old.Columns[:len(old.Columns)-1]
		if current := fixture.Must(table.Named(old.Name)); !slices.Equal(own, current.Columns[:len(own)]) {
			t.Errorf("%s has the columns %v, with which %v should start", path, own, current.Columns)
		}
		row := answersOf(t, old, product(`"sku":"9-1","productID":"4711","offers":{"price":5}`), table.Options{})[0].Row
		if old.Name == "product" && (row["price"] != 5.0 || row["sku"] != "4711") {
			t.Errorf("%s gives %v", path, row)
		}
	}
}

func TestBuiltInKindsPassTheChecksOfAUsersFile(t *testing.T) {
	for _, name := range table.Names() {
		source := fixture.Must(table.Named(name)).Source()
		if _, err := table.Parse([]byte(source)); err != nil || strings.Contains(source, "css(") {
			t.Errorf("%s has a selector, or gives %v", name, err)
		}
	}
}
