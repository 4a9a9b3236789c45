package tagnames

import (
	"testing"

	"github.com/itemgraph/itemgraph/item"
)

func TestParse(t *testing.T) {
	for written, want := range map[string]Name{
		"OG:Title":                {item.OpenGraph, "title", ""},
		"og:image:width":          {item.OpenGraph, "image", "width"},
		"og:locale:alternate":     {item.OpenGraph, item.OpenGraph + "locale:alternate", ""},
		"product:price:amount":    {item.OpenGraph, "http://ogp.me/ns/product#price:amount", ""},
		"twitter:image:src":       {item.TwitterCard, "image", "url"},
		"DC.TITLE":                {item.DublinCore, "title", ""},
		"DC.Date.Issued":          {item.DublinCore, "issued", ""},
		"DC.Creator.PersonalName": {item.DublinCore, "creator", ""},
		"dcterms:isPartOf":        {item.DublinCore, "isPartOf", ""},
		"og:":                     {},
		"description":             {},
	} {
		if got, ok := Parse(written); got != want || ok != (want != Name{}) {
			t.Errorf("%s gives %+v, %v", written, got, ok)
		}
	}
}
