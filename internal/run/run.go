// Package run takes many pages through extraction and writing, in parallel and in order.
package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/run/ordered"
	"github.com/itemgraph/itemgraph/item"
)

// An Outcome is what came of one page, or of one thing that was met in its place.
type Outcome[Result any] struct {
	Page   *input.Page
	Bytes  int // of the page
	Result Result
	Err    error
}

// Skipped returns why the outcome is not that of a page, or "".
func (o *Outcome[Result]) Skipped() input.Skip {
	skip, _ := errors.AsType[input.Skip](o.Err)
	return skip
}

// Each loads every page and calls work on it in parallel, then emit in order.
// Work also returns the bytes that its result holds. Only emit's error, or the context's, ends the run.
func Each[Result any](ctx context.Context, inputs *input.Inputs, workers int,
	work func(*input.Page, []byte) (Result, int, error), emit func(*Outcome[Result]) error,
) error {
	err := ordered.Map(inputs.Pages(ctx), workers, func(p *input.Page) (_ *Outcome[Result], size int) {
		defer p.Release()
		o := &Outcome[Result]{Page: p}
		var data []byte
		if data, o.Err = p.Load(ctx); o.Err == nil {
			o.Bytes = len(data)
			o.Result, size, o.Err = work(p, data)
		}
		return o, size
	}, func(o *Outcome[Result]) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(o)
	})
	return cmp.Or(err, ctx.Err())
}

// Extracted is the result of a page that was written.
type Extracted struct {
	Doc     *item.Document
	Triples int
	Flagged bool // by Inspect

	encoded format.Page
}

// An Extraction extracts pages into one file.
type Extraction struct {
	Options itemgraph.Options
	Writer  *format.Writer
	Workers int
	Inspect func(*item.Document, []byte) bool // if set, sees each page's bytes, on any goroutine
	Observe func(*Outcome[Extracted]) error   // sees each outcome in order, before it is written
}

// Run writes the result of every page that has one. It does not close the writer.
func (x *Extraction) Run(ctx context.Context, inputs *input.Inputs) error {
	return Each(ctx, inputs, x.Workers, func(p *input.Page, data []byte) (Extracted, int, error) {
		options := x.Options
		options.Address, options.Name, options.Encoding = p.Address, p.Name, p.Encoding
		doc, err := itemgraph.ExtractContext(ctx, data, options)
		if err != nil {
			return Extracted{}, 0, err
		}
		doc.Record = p.Record
		encoded, err := x.Writer.Encode(doc)
		if err != nil {
			return Extracted{}, 0, err
		}
		// The document is about as large again as its encoding.
		return Extracted{doc, encoded.Triples(), x.Inspect != nil && x.Inspect(doc, data), encoded}, 2 * encoded.Size(), nil
	}, func(o *Outcome[Extracted]) error {
		if err := x.Observe(o); err != nil || o.Err != nil {
			return err
		}
		return x.Writer.WritePage(o.Result.encoded)
	})
}
