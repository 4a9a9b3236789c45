package itemgraph_test

import (
	"bytes"
	"testing"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
)

// These are for profiling. "go run ./bench" gives the ratios that the docs quote.

func eachRealPage(b *testing.B, microdata bool, work func(fixture.Page) error) {
	var pages []fixture.Page
	size := 0
	for _, page := range fixture.Pages(b) {
		if page.Microdata == microdata {
			pages, size = append(pages, page), size+len(page.HTML)
		}
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, page := range pages {
			if err := work(page); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func extracting(options itemgraph.Options) func(fixture.Page) error {
	return func(page fixture.Page) error {
		options.Address = page.URL
		_, err := itemgraph.Extract(page.HTML, options)
		return err
	}
}

func BenchmarkBaseline(b *testing.B) {
	eachRealPage(b, true, func(page fixture.Page) error {
		_, err := html.Parse(bytes.NewReader(page.HTML))
		return err
	})
}

func BenchmarkMicrodata(b *testing.B)   { eachRealPage(b, true, extracting(itemgraph.Options{})) }
func BenchmarkNoMicrodata(b *testing.B) { eachRealPage(b, false, extracting(itemgraph.Options{})) }
