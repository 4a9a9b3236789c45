package job

import (
	"context"
	"io"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

// JSONLD returns the job that writes the objects of a page's JSON-LD blocks, repaired, as one JSON array.
func JSONLD(v *options.Values) *Job {
	run := func(ctx context.Context, page Input, out io.Writer) ([]item.Diagnostic, error) {
		source := pipeline.Source{
			Bytes: page.HTML, Address: page.Base, Encoding: page.Encoding, XHTML: page.XHTML, Limits: v.Limits,
		}
		objects, diagnostics, err := pipeline.PlainJSONLD(ctx, &source)
		if err != nil {
			return nil, err
		}
		_, err = out.Write(objects)
		return diagnostics, err
	}
	return &Job{MediaType: "application/json", Run: run}
}
