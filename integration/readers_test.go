//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

const kindOfEveryType = `
name = "every"
types = ["Product"]
column = [
	{name = "name", type = "line", from = "name"},
	{name = "currency", type = "currency", from = "offers.priceCurrency"},
	{name = "price", type = "amount", from = "offers.price"},
	{name = "reviews", type = "count", from = "aggregateRating.reviewCount"},
	{name = "mild", type = "boolean", from = "isFamilyFriendly"},
	{name = "released", type = "time", from = "releaseDate"},
	{name = "colors", type = "lines", from = "color"},
]`

// catalog returns an archive with enough products to fill several pages of a Parquet column. The first pages hold only
// nulls. Some columns rise, some fall and some do neither, and names differ only past what a page index keeps of them.
func catalog() string {
	const pages, perPage, bare = 90, 1000, 20
	var archive strings.Builder
	for page := range pages {
		var products []string
		for i := page * perPage; i < (page+1)*perPage; i++ {
			members := fmt.Sprintf(`"@type": "Product", "name": "Lampe de chevet é%05d"`, i)
			if page >= bare {
				members += fmt.Sprintf(`, "offers": {"price": %d.5, "priceCurrency": %q},
					"aggregateRating": {"reviewCount": %d}, "isFamilyFriendly": %t,
					"releaseDate": "%d-01-02", "color": ["red", "shade %d"]`,
					i, []string{"USD", "EUR", "GBP"}[i%3], pages*perPage-i, i%7 == 0, 2000+i%25, i%100)
			}
			products = append(products, "{"+members+"}")
		}
		html := `<script type=application/ld+json>{"@context": "https://schema.org", "@graph": [` +
			strings.Join(products, ",") + `]}</script>`
		archive.WriteString(fixture.Response(fmt.Sprint("https://shop.example/", page), html))
	}
	return archive.String()
}

// mixedCrawl returns an archive of real pages of shops, newspapers and other sites.
func mixedCrawl(t *testing.T) string {
	var archive strings.Builder
	for line := range strings.Lines(string(fixture.Read(t, "web/index.tsv"))) {
		fields := strings.Split(line, "\t")
		archive.WriteString(fixture.Response(fields[1], string(fixture.Read(t, "web/"+fields[0]+".html.gz"))))
	}
	return archive.String()
}

// TestTablesInEveryReader is one test so that Spark starts once.
func TestTablesInEveryReader(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	kind := sh.write("every.toml", kindOfEveryType)
	archive := sh.write("catalog.warc", catalog())
	mixed := sh.write("mixed.warc", mixedCrawl(t))
	for _, extension := range []string{".parquet", ".jsonl"} {
		sh.run("itemgraph", "--quiet", "--table", kind, "--each", "-o", "every"+extension, archive)
		sh.run("itemgraph", "--quiet", "--table", "auto", "-o", "auto"+extension, mixed, realCrawl(t))
	}
	t.Log(sh.script("table_readers.py"))
}
