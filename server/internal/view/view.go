// Package view describes a page in the form that the playground draws.
//
// A listing has the page's items side by side, linked by their numbers. A summary has its row in the auto table.
// Findings are what lint says of it. All three point into the source by place: an index into [Page.Places].
// Most edits move places and change nothing else, and then the playground need not draw again.
package view

import (
	"context"
	"errors"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

// A Page is all that the playground shows of one page, apart from the formats.
type Page struct {
	Listing  *listing `json:"listing"`
	Summary  summary  `json:"summary"`
	Findings findings `json:"findings"`
	// Rejection says why there are no items, if the page's loops were rejected. Lint still has its say.
	Rejection string `json:"rejection"`
	Places    places `json:"places"`
}

// Describe reads and checks a page.
func Describe(ctx context.Context, page job.Input, reading itemgraph.Options) (*Page, error) {
	described := &Page{Places: places{}}
	doc, err := page.Extract(ctx, reading)
	if rejected, ok := errors.AsType[*itemgraph.LoopError](err); ok {
		described.Rejection = shorten(rejected.Error())
		doc = &item.Document{}
	} else if err != nil {
		return nil, err
	}
	about, err := findSubject(ctx, page, reading)
	if err != nil {
		return nil, err
	}
	described.Listing = list(doc, about.thing, &described.Places)
	if len(doc.Loops) > 0 {
		reading.Loops = itemgraph.Keep
		unpruned, err := page.Extract(ctx, reading)
		if err != nil {
			return nil, err
		}
		described.Listing.captionOutsiders(unpruned)
	}
	report, err := page.Check(ctx, lint.Options{Profile: profile, Limits: reading.Limits})
	if err != nil {
		return nil, err
	}
	described.Summary = summarize(doc, about, &described.Places)
	described.Findings = findingsOf(report, doc, about.thing, &described.Places)
	return described, nil
}

// places are ranges of the source, in bytes.
type places [][2]int32

// add returns the place of a span.
func (p *places) add(span item.Span) int {
	*p = append(*p, [2]int32{span.Offset, span.End})
	return len(*p) - 1
}

const maxText = 400 // code points

func shorten(text string) string { return string(display.AppendLine(nil, text, maxText)) }
