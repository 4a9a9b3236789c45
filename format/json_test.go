package format_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/table"
)

func TestADecimalColumnHasAPointEvenWhenWhole(t *testing.T) {
	const page = `<script type=application/ld+json>{"@context": "https://schema.org", "@type": "Product", "name": "Lamp",
		"offers": {"price": 20}, "aggregateRating": {"ratingValue": 4.5, "reviewCount": 7}}</script>`
	kind := fixture.Must(table.Named("product"))
	doc := fixture.Must(itemgraph.Extract([]byte(page), itemgraph.Options{Table: kind}))
	for _, f := range []*format.Format{format.JSON, format.JSONL} {
		var out bytes.Buffer
		fixture.Must(0, f.Write(&out, doc, format.Options{Table: kind}))
		for _, want := range []string{`"price":20.0,`, `"rating":4.5,`, `"reviews":7,`} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %s: %s", f.Name, want, &out)
			}
		}
	}
}
