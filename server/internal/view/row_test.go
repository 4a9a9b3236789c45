package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
)

func cellNamed(page *Page, column string) cell {
	cells := page.Summary.Row.Cells
	return cells[slices.IndexFunc(cells, func(c cell) bool { return c.Column == column })]
}

func TestCellsSayWhy(t *testing.T) {
	html := "<p>é</p>\n" + block(`"@type": "Product", "name": "Lamp &amp; shade", "offers": {"price": "ask"}`)
	for _, reading := range []itemgraph.Options{{}, {Strict: true}, {Tidy: true}} {
		page := describe(t, html, reading)
		name := cellNamed(page, "name")
		place := page.Places[*name.Source.Place]
		if source := html[place[0]:place[1]]; name.Texts[0] != "Lamp & shade" || !strings.Contains(source, "&amp;") {
			t.Errorf("got %q from %q", name.Texts, source)
		}
		if price := cellNamed(page, "price"); price.Source != nil || !strings.Contains(price.WhyNull, `"ask"`) {
			t.Errorf("got %+v, want a null that names the refused value", price)
		}
	}
}

func TestLongListIsCountedWhole(t *testing.T) {
	var ingredients []string
	for i := range maxMembers + 1 {
		ingredients = append(ingredients, fmt.Sprintf(`"%d leeks"`, i))
	}
	html := block(`"@type": "Recipe", "name": "Soup", "recipeIngredient": [` + strings.Join(ingredients, ",") + "]")
	got := cellNamed(describe(t, html, itemgraph.Options{}), "ingredients")
	if len(got.Texts) != maxMembers || got.Members != maxMembers+1 {
		t.Errorf("got %d texts of %d members", len(got.Texts), got.Members)
	}
}

func TestRelativeCellIsCounted(t *testing.T) {
	const icon = `<link rel="icon" href="/icon.png">`
	for html, want := range map[string]int{icon: 1, icon + block(lamp): 0} { // a product has no icon
		if got := describe(t, html, itemgraph.Options{}).Summary.Relative; got != want {
			t.Errorf("%s: got %d relative URLs, want %d", html, got, want)
		}
	}
}
