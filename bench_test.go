package itemgraph_test

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
	"github.com/itemgraph/itemgraph/table"
)

const address = "https://site.example/dir/page.html"

// These are for profiling. "go run ./bench" gives the ratios that the docs quote.

func each(b *testing.B, pages [][]byte, work func([]byte)) {
	b.SetBytes(int64(len(bytes.Join(pages, nil))))
	b.ReportAllocs()
	for b.Loop() {
		for _, page := range pages {
			work(page)
		}
	}
}

// realPages leaves out most recipes, which are so many and so alike that they would decide every profile.
func realPages(b *testing.B, all bool) (pages [][]byte) {
	for i, page := range fixture.Pages(b) {
		isSpare := strings.HasPrefix(page.Name, "recipe") && i%4 != 0
		if !isSpare && (all || page.Microdata) {
			pages = append(pages, page.HTML)
		}
	}
	return pages
}

func extractPlain(page []byte) *item.Document {
	return fixture.Must(itemgraph.Extract(page, itemgraph.Options{Address: address}))
}

func BenchmarkMicrodata(b *testing.B) {
	each(b, realPages(b, false), func(page []byte) { extractPlain(page) })
}

func BenchmarkTidy(b *testing.B) {
	each(b, realPages(b, true), func(page []byte) { fixture.Must(itemgraph.Extract(page, pagetest.Tidy())) })
}

func BenchmarkTable(b *testing.B) {
	for _, name := range []string{"product", table.Auto} {
		kind := fixture.Must(table.Named(name))
		b.Run(name, func(b *testing.B) {
			each(b, realPages(b, true), func(page []byte) {
				fixture.Must(itemgraph.ExtractRow(b.Context(), page, kind, itemgraph.Options{Address: address}))
			})
		})
	}
}

func BenchmarkLint(b *testing.B) {
	each(b, realPages(b, true), func(page []byte) { fixture.Must(lint.Check(b.Context(), page, lint.Options{})) })
}

func BenchmarkSmall(b *testing.B) {
	var pages [][]byte
	for line := range bytes.Lines(fixture.Read(b, "cases/examples.jsonl.gz")) {
		var example struct{ HTML string }
		fixture.Must(0, json.Unmarshal(line, &example))
		pages = append(pages, []byte(example.HTML))
	}
	each(b, pages, func(page []byte) { extractPlain(page) })
}

func BenchmarkListing(b *testing.B) {
	pages := [][]byte{fixture.Listing(5000)}
	b.Run("extract", func(b *testing.B) { each(b, pages, func(page []byte) { extractPlain(page) }) })
	for _, f := range format.All() {
		b.Run(f.Name, func(b *testing.B) {
			each(b, pages, func(page []byte) {
				fixture.Must(0, f.Write(io.Discard, extractPlain(page), format.Options{}))
			})
		})
	}
}
