package pipeline

import (
	"context"

	"github.com/itemgraph/itemgraph/item"
)

// InspectUnsurveyed is [Inspect] with no shortcut at all: every reader is run, whatever words the page has.
func InspectUnsurveyed(ctx context.Context, source *Source) (*Run, error) {
	r, err := Inspect(ctx, source, item.AllSyntaxes)
	if err == nil {
		r.found = readersOf(item.AllSyntaxes) | 1<<outlineReader
	}
	return r, err
}
