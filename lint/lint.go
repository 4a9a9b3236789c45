// Package lint checks the microdata and JSON-LD of a page, offline.
package lint

import (
	"context"
	"fmt"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// DefaultMaxMessages is the number of messages that a page's report has at most, unless [Options] say otherwise.
const DefaultMaxMessages = 200

// Options say where a page is from and what to check. The zero value runs every rule.
type Options struct {
	Address  string // the page's absolute URL, if known
	Encoding string // overrides what the page declares
	XHTML    bool   // the page was served or saved as XML

	Severities  Severities
	Require     []Requirement
	Known       Faults // faults to pass over, from a [Baseline]
	MaxMessages int    // errors are kept before warnings, and one more message counts the rest
	Limits      limit.Set
}

// A Report is what was found in one page.
type Report struct {
	Messages []Message // in page order
	Faults   Faults    // all that were found, whether known, shown or left out
	Known    int       // how many were passed over as known
}

// A Message is one fault.
type Message struct {
	Rule     string
	Severity Severity
	Span     item.Span
	Problem  string // what is wrong
	Effect   string // what a consumer will see
	Fix      string
	Excerpt  Excerpt
}

// String returns the problem, its effect and its fix as one paragraph.
func (m Message) String() string {
	return fmt.Sprintf("%s. %s. Fix: %s.", m.Problem, capitalized(m.Effect), m.Fix)
}

// A checker holds the state of checking one page.
type checker struct {
	findings
	run       *pipeline.Run
	microdata *microdata.Reader
	page      *page.Page
	tree      *html.Tree

	// explained holds the offsets of the start tags that have had a message about
	// their structure. Further ones would be about the same cause.
	explained map[int32]bool
}

// Check checks a page. It is safe to call from many goroutines. Faults are not
// errors: a page fails only with a [*limit.Error] or the context's.
func Check(ctx context.Context, data []byte, options Options) (*Report, error) {
	if len(options.Severities) > 0 {
		if err := options.Severities.Check(); err != nil {
			return nil, err
		}
	}
	source := &pipeline.Source{
		Bytes:    data,
		Address:  options.Address,
		Encoding: options.Encoding,
		XHTML:    options.XHTML,
		Limits:   options.Limits,
	}
	run, err := pipeline.Inspect(ctx, source, item.AllSyntaxes)
	if err != nil {
		return nil, err
	}
	defer run.Release()
	audit := &pipeline.Request{Syntaxes: item.Microdata | item.JSONLD, Reading: page.Reading{Audit: true}}
	if _, err := run.Read(audit); err != nil {
		return nil, err
	}
	c := &checker{
		findings:  newFindings(&options),
		run:       run,
		microdata: new(microdata.Reader),
		page:      &run.Page,
		tree:      &run.Page.Tree,
		explained: map[int32]bool{},
	}
	if reader, ok := run.ReaderOf(item.Microdata).(*microdata.Reader); ok {
		c.microdata = reader
	}
	for _, step := range []func(){
		c.checkNesting, c.checkElements, c.checkReferences, c.checkDiagnostics, c.checkItems,
		func() { c.checkRequirements(options.Require) },
	} {
		if step(); c.page.Err() != nil {
			return nil, c.page.Err()
		}
	}
	return c.report(c.page), nil
}
