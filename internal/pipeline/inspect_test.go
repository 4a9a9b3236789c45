package pipeline_test

import (
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
)

// Lint's reading keeps URLs as they are written. A crawler that was given its run next lost every relative link.
func TestARunKeepsNoReadingOfAnEarlierPage(t *testing.T) {
	source := &pipeline.Source{Bytes: []byte("<p>"), Address: "https://shop.example/"}
	for range 20 { // since a pool need not give back the same run
		run := fixture.Must(pipeline.Inspect(t.Context(), source, 0))
		if url, _, _ := run.Page.Resolve("/lamp"); url != "https://shop.example/lamp" {
			t.Fatalf("the link is %q", url)
		}
		fixture.Must(run.Read(&pipeline.Request{Reading: page.Reading{Audit: true}}))
		run.Release()
	}
}
