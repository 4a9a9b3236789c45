package rdfa_test

import (
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

func TestCaptionIsNoPredicate(t *testing.T) {
	for attributes, want := range map[string]int{
		`rev="Photo: the harbour"`:                             0,
		`rev="Photo: the harbour" vocab="https://schema.org/"`: 0,
		`rev="dc: the harbour"`:                                0,
		`rev="width:400px;height:300px"`:                       0,
		`rev="Source: https://a.example/photos"`:               0,
		`rel="group:boats"`:                                    0,
		`rel="group:boats dc:creator"`:                         1,
		`rel="https://a.example/knows urn:x:knows"`:            2,
		`rel="license image" vocab="https://schema.org/"`:      2,
	} {
		page := `<div about=/p><a href=/i.jpg ` + attributes + `>x</a></div>`
		doc := pagetest.Extract(t, page, itemgraph.Options{Address: "https://h.example/", Syntax: item.RDFa})
		got := 0
		for _, it := range doc.Items {
			got += len(it.Properties) + len(it.Reverse)
		}
		if got != want {
			t.Errorf("%s gives %d statements, want %d", attributes, got, want)
		}
	}
}
