package itemgraph_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/item"
)

const address = "https://site.example/dir/page.html"

func extract(t testing.TB, page string, options itemgraph.Options) *item.Document {
	t.Helper()
	doc, err := itemgraph.Extract([]byte(page), options)
	if err != nil {
		t.Fatalf("%v, in %.300q", err, page)
	}
	return doc
}

func write(t testing.TB, f *format.Format, doc *item.Document) string {
	t.Helper()
	var out strings.Builder
	if err := f.Write(&out, doc, format.Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// brief returns a document's items as JSON with the noise removed.
func brief(t testing.TB, doc *item.Document) string {
	t.Helper()
	text := strings.TrimSuffix(strings.TrimPrefix(write(t, format.JSON, doc), `{"items":[`), "]}\n")
	return strings.NewReplacer(`"syntax":"jsonld",`, "", `"syntax":"meta",`, "", `"properties":`, "", `\"`, `"`, `"`, "", "https://schema.org/", "s:").Replace(text)
}

var tidy = itemgraph.Options{Address: "https://h.example/", Syntax: item.AllSyntaxes, Tidy: true}

func recipe(inner string) string {
	return `<div itemscope itemtype="http://www.schema.org/recipe/">` + inner + `</div>`
}

func script(json string) string { return `<script type="application/ld+json">` + json + `</script>` }
