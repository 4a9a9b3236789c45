package tidy_test

import (
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
)

func TestCodesHaveNoLanguage(t *testing.T) {
	for _, c := range []struct{ property, text, language string }{
		{"priceCurrency", "EUR", ""},
		{"priceCurrency", "€", ""},
		{"sku", "A1", ""},
		{"gtin13", "4006381333931", ""},
		{"productID", "isbn:123", ""},
		{"postalCode", "01067", ""},
		{"telephone", "+49 351 1234", ""},
		{"addressCountry", "DE", ""},
		{"inLanguage", "de-AT", ""},
		{"addressCountry", "Deutschland", "de"},
		{"name", "EUR", "de"},
	} {
		page := `<html lang=de>` + pagetest.Scope("Offer", `<b itemprop=`+c.property+`>`+c.text+`</b>`)
		value := pagetest.Extract(t, page, pagetest.Tidy()).Items[0].Values(c.property)[0]
		if value.Lang != c.language {
			t.Errorf("the %s %q has the language %q, want %q", c.property, c.text, value.Lang, c.language)
		}
	}
}
