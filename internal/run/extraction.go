package run

import (
	"context"
	"fmt"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/item"
)

// Extracted is the result of a page that was written.
type Extracted struct {
	Doc     *item.Document
	Triples int
	Things  int    // rows of a table that have a thing
	Kind    string // of those rows
	Flagged bool   // by Inspect

	encoded format.Page
}

// An Extraction extracts pages into one file.
type Extraction struct {
	Options itemgraph.Options
	Writer  *format.Writer
	Workers int
	// NameInputs has each result say what was asked for, so that it can be joined to that.
	NameInputs bool

	Inspect func(*item.Document, []byte) bool // if set, sees each page's bytes, on any goroutine
	Observe func(*Outcome[Extracted]) error   // sees each outcome in order, before it is written
}

// WithColumns returns the options for writing in a format, with the columns that the inputs bring.
func WithColumns(ctx context.Context, writing format.Options, f *format.Format, inputs *input.Inputs) format.Options {
	if !f.Rows {
		return writing
	}
	writing.ListColumns = inputs.ListColumns(ctx)
	writing.Date = HasRoomForDate(writing, f) && inputs.HasDates(ctx)
	return writing
}

// HasRoomForDate reports whether pages that have dates give the rows a column for them.
// Outside a table, JSON has a date wherever there is one.
func HasRoomForDate(writing format.Options, f *format.Format) bool {
	isJSON := f == format.JSON || f == format.JSONL
	hasFixedColumns := writing.Table != nil || !isJSON
	return f.Rows && hasFixedColumns
}

// Run writes the result of every page that has one, and in a table the reason of those that have none.
// It does not close the writer.
func (x *Extraction) Run(ctx context.Context, inputs *input.Inputs) error {
	extract := func(p *input.Page, data []byte) (Extracted, int, error) { return x.extract(ctx, p, data) }
	return Each(ctx, inputs, x.Workers, extract, x.write)
}

func (x *Extraction) extract(ctx context.Context, p *input.Page, data []byte) (_ Extracted, held int, _ error) {
	doc, err := Extract(ctx, p, data, x.Options)
	if err != nil {
		return Extracted{}, 0, err
	}
	if x.NameInputs && p.Input != input.StdinLabel {
		doc.Input = p.Input
	}
	encoded, err := x.Writer.Encode(doc)
	if err != nil {
		return Extracted{}, 0, err
	}
	result := Extracted{Doc: doc, Triples: encoded.Triples(), Things: encoded.Things(), encoded: encoded}
	result.Kind = encoded.Kind()
	result.Flagged = x.Inspect != nil && x.Inspect(doc, data)

	// A document is about as large as its encoding, unless that is a row.
	docSize := max(encoded.Size(), HeldSize(doc, len(data)))
	return result, encoded.Size() + docSize, nil
}

func (x *Extraction) write(o *Outcome[Extracted]) error {
	if err := x.Observe(o); err != nil {
		return err
	}
	p := o.Page
	cause := o.Err
	switch {
	case cause == nil:
		return x.Writer.WritePage(o.Result.encoded)
	case o.Skipped() != "" && !p.Listed:
		return nil
	case o.Skipped() != "":
		cause = fmt.Errorf("skipped, as one of the %w", cause)
	}
	doc := &item.Document{
		Address: p.Address, Name: p.Name, Input: p.Input, Record: p.Record,
		Fetched: p.Reply.Date, ListCells: p.ListCells,
	}
	if doc.Address == "" && doc.Name == "" {
		doc.Name = p.Label
	}
	return x.Writer.WriteFailure(doc, cause)
}
