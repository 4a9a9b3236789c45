// Package job is the way from options to the bytes of one page's result. The service and the Python package's child
// process take it, and the command runs the same [options.Plan] over many pages, so the three cannot disagree.
package job

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

// unnamed is what a page with no address is called, as the command calls standard input.
const unnamed = "-"

// An Input is the page that a job is run on: unpacked HTML, with its address and its encoding if they are known.
type Input struct {
	options.Page
	HTML        []byte
	XHTML       bool
	LostScripts bool   // see [unpack.Content]
	Fetched     string // see [item.Document]
}

// A Job is options that have been checked. It can be run on any number of pages, from many goroutines.
type Job struct {
	MediaType string // of the result
	// Run writes the result for a page. An extraction also returns its diagnostics.
	Run func(ctx context.Context, page Input, out io.Writer) ([]item.Diagnostic, error)
}

// Extraction returns the job that writes a page's items or rows.
func Extraction(v *options.Values) (*Job, error) {
	plan, err := v.Plan()
	if err != nil {
		return nil, err
	}
	f, err := v.Extraction.ChooseFormat(false)
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, page Input, out io.Writer) ([]item.Diagnostic, error) {
		doc, err := page.Extract(ctx, plan.Reading)
		if err != nil {
			return nil, err
		}
		doc.Fetched = page.Fetched
		writing := plan.Writing
		writing.Date = f.Rows && page.Fetched != ""
		return doc.Diagnostics, f.Write(out, doc, writing)
	}
	return &Job{MediaType: f.MediaType, Run: run}, nil
}

// LintFormat is the format of [Lint] unless the options name another.
const LintFormat = "json"

// Lint returns the job that writes a page's lint messages.
func Lint(v *options.Values) (*Job, error) {
	f, err := lint.FormatNamed(cmp.Or(v.Lint.Format, LintFormat))
	if err != nil {
		return nil, err
	}
	checks := v.LintOptions()
	run := func(ctx context.Context, page Input, out io.Writer) ([]item.Diagnostic, error) {
		report, err := page.Check(ctx, checks)
		if err != nil {
			return nil, err
		}
		writer, err := lint.NewWriter(out, f.Name)
		if err != nil {
			return nil, err
		}
		writer.Date = time.Now()
		if err := writer.Write(cmp.Or(page.Base, unnamed), report); err != nil {
			return nil, err
		}
		return nil, writer.Close()
	}
	return &Job{MediaType: f.MediaType, Run: run}, nil
}

// Extract reads the page's items.
func (in Input) Extract(ctx context.Context, reading itemgraph.Options) (*item.Document, error) {
	reading.Address = in.Base
	reading.Encoding = in.Encoding
	reading.XHTML = in.XHTML
	if in.Base == "" {
		reading.Name = unnamed
	}
	doc, err := itemgraph.ExtractContext(ctx, in.HTML, reading)
	if err == nil && in.LostScripts {
		unpack.NoteLostScripts(doc)
	}
	return doc, err
}

// Check lints the page.
func (in Input) Check(ctx context.Context, checks lint.Options) (*lint.Report, error) {
	checks.Address = in.Base
	checks.Encoding = in.Encoding
	checks.XHTML = in.XHTML
	return lint.Check(ctx, in.HTML, checks)
}
