package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// readPrice reads money by its currency, and by how the page shows it.
func (t *Pass) readPrice(v *item.Value, s slot) lexical.Reading {
	text := v.Text
	if s.owner.Syntax&(item.Microdata|item.RDFa) != 0 {
		text = t.shownPrice(v)
	}
	price, _ := lexical.ReadPrice(text, NotationOf(v), s.currency)
	return price
}

// shownPrice returns the text of a price that is in an element, and notes whether that is struck out.
func (t *Pass) shownPrice(v *item.Value) string {
	element := t.page.ElementAt(v.Span.Offset)
	if element == html.Root {
		return v.Text
	}
	shown := v.Text
	if v.LaidOut {
		shown = t.page.PriceText(element)
	}
	isAllStruck := !strings.ContainsAny(shown, "0123456789") && shown != v.Text
	if !isAllStruck && !t.page.IsStruck(element) {
		return shown
	}
	t.ownDetail(v).Struck = true
	return v.Text
}

// currencyOf returns the code of the one currency that an item names, which need not be tidy yet.
// An item that names none has the inherited one, as a price specification has that of its offer.
func currencyOf(it *item.Item, inherited string) (code string) {
	for i := range it.Properties {
		p := &it.Properties[i]
		if !strings.HasSuffix(p.Name, "urrency") { // as priceCurrency and og:price:currency do
			continue
		}
		for j := range p.Values {
			named := lexical.ReadCurrency(p.Values[j].Text).Text
			if code != "" && named != code {
				return ""
			}
			code = named
		}
	}
	if code == "" {
		return inherited
	}
	return code
}
