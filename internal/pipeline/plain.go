package pipeline

import (
	"context"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// PlainJSONLD returns the objects at the top of a page's JSON-LD blocks as one JSON array. They are repaired, and
// otherwise as the page has them.
func PlainJSONLD(ctx context.Context, source *Source) ([]byte, []item.Diagnostic, error) {
	r := runs.Get().(*Run)
	defer r.Release()
	p := &r.Page
	p.Reading = page.Reading{}
	if err := r.open(ctx, source, scope{readers: readersOf(item.JSONLD)}); err != nil {
		return nil, nil, err
	}
	var objects []byte
	if r.hasTree {
		objects = new(jsonld.Reader).Objects(p)
	}
	if len(objects) > 0 {
		p.ReportDoubt()
	}
	if err := p.Err(); err != nil {
		return nil, nil, err
	}
	array := append(append([]byte{'['}, objects...), ']')
	return array, p.Doc.Diagnostics, source.Limits.Check(limit.ResultSize, len(array))
}
