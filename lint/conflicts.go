package lint

import (
	"cmp"
	"fmt"
	"math/bits"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/table"
)

// The rule about one thing whose offer differs from one syntax to the next. Package table finds those, so that
// lint compares the same prices that a row would have.

var thingsOnSale = sync.OnceValues(func() (*table.Kind, error) {
	return table.Parse([]byte(`
		extends = "product"
		types = ["Product", "Event", "Book", "Course", "SoftwareApplication", "Service", "Trip"]`))
})

// offerTags are parts of the names of the meta tags that describe an offer.
var offerTags = scan.NewWords("price:amount", "price:currency", ":availability")

// syntaxTitles has the syntaxes that consumers read. An itemprop outside any item has a rule of its own.
var syntaxTitles = map[string]string{
	item.JSONLD.String():    "JSON-LD",
	item.Microdata.String(): "Microdata",
	item.RDFa.String():      "RDFa",
	item.Meta.String():      "a meta tag",
}

func (c *checker) checkConflicts() {
	if c.severityOf(conflictingValues) == Off || !c.hasOffersInTwoSyntaxes() {
		return
	}
	kind, err := thingsOnSale()
	if err != nil {
		c.page.Stop(err)
		return
	}
	doc := c.tidied()
	doc.ReadFor = paths.NeedsOf(kind).Table // it has all that the kind's offers need
	conflicts, err := kind.Conflicts(doc, c.page.Limits)
	c.page.Stop(err)
	for _, conflict := range conflicts {
		c.reportConflict(conflict)
	}
}

// hasOffersInTwoSyntaxes spares most pages a second reading.
func (c *checker) hasOffersInTwoSyntaxes() bool {
	var syntaxes item.Syntax
	for _, it := range c.items {
		for i := 0; i < len(it.Properties) && syntaxes&it.Syntax == 0; i++ {
			if describesOffer(it.Properties[i].Name) {
				syntaxes |= it.Syntax
			}
		}
	}
	if count := bits.OnesCount(uint(syntaxes)); count != 1 {
		return count > 1
	}
	if decode.KeepsASCII(c.source.Bytes, c.source.Encoding) {
		return offerTags.In(c.source.Bytes) // of which only the start may have been decoded
	}
	return offerTags.In(c.page.Text())
}

func describesOffer(property string) bool {
	switch name, _ := markup.TermName(property); name {
	case "offers", "price", "lowPrice", "priceCurrency", "availability":
		return true
	}
	return false
}

func (c *checker) reportConflict(conflict table.Conflict) {
	here, there := conflict.Other, conflict.Chosen
	if syntaxTitles[here.Syntax] == "" || syntaxTitles[there.Syntax] == "" {
		return
	}
	c.add(conflictingValues, here.Span, conflict.Column, func() words {
		return words{
			fmt.Sprintf("the %s is %s here, but %s at %v", conflict.Column, shown(here), shown(there), there.Span),
			"each consumer takes one of them, so some show the wrong " + conflict.Column,
			"write both from the same data, or remove one",
		}
	})
}

// shown returns a value with its syntax. A price is as the page writes it, and any other has its short name.
func shown(s table.Statement) string {
	name, _ := s.Value.(string)
	return quote(cmp.Or(name, s.Written)) + " in " + syntaxTitles[s.Syntax]
}
