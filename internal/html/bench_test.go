package html

import (
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func BenchmarkParse(b *testing.B) {
	pages := fixture.Pages(b)
	size := 0
	for _, page := range pages {
		size += len(page.HTML)
	}
	b.SetBytes(int64(size))
	var tree Tree
	for b.Loop() {
		for _, page := range pages {
			if err := tree.ParseWith(page.HTML, Options{Mark: testMark}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
