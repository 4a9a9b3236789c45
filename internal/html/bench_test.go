package html

import (
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

func BenchmarkParse(b *testing.B) {
	pages, size := fixture.Pages(b), 0
	for _, page := range pages {
		size += len(page.HTML)
	}
	b.SetBytes(int64(size))
	var tree Tree
	for b.Loop() {
		for _, page := range pages {
			if err := tree.Parse(page.HTML, limit.Set{}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
