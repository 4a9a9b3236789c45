package lint_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/lint"
)

func TestRequirements(t *testing.T) {
	const related = `"isRelatedTo":{"@type":"Product","name":"Shade","offers":{"@type":"Offer","price":5}}`
	page := "<title>Lamp</title>" + block("Product", `"name":"Lamp","sku":"1",`+related) + block("BreadcrumbList",
		`"itemListElement":[{"@type":"ListItem","name":"A"},{"@type":"ListItem","item":{"@id":"/b","name":"B"}}]`)
	for requirement, want := range map[string]int{
		"Product:offers.price":                      0,
		"main Product:offers.price":                 1,
		"main Product:name,gtin|sku":                0,
		"main Recipe":                               1,
		"every Product:name":                        0,
		"every Product:sku,offers.price":            2,
		"every Recipe:name":                         1,
		"Recipe|Product:name":                       0,
		"Recipe|https://schema.org/Book:name":       1,
		"BreadcrumbList:itemListElement.item":       0,
		"every ListItem:name|item.name":             0,
		"every BreadcrumbList:itemListElement.item": 1,
		"every BreadcrumbList:itemListElement.name|itemListElement.item.name": 0,
	} {
		if report := check(t, page, requiring(requirement)); strings.Count(rulesOf(report), "required") != want {
			t.Errorf("%s wants %d, but gives:\n%s", requirement, want, textOf(report))
		}
	}
}

func TestBadRequirements(t *testing.T) {
	for _, text := range []string{"", "every ", "each Product", "Product|Recipie", "Product:nmae", "Product:a..b"} {
		if new(lint.Requirement).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q passed", text)
		}
	}
}
