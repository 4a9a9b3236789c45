package view

import (
	"context"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/run/job"
	about "github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// preview is the kind of a page that is none of the auto table's things, and no listing.
const preview = "preview"

// A subject is what a page is about. No view has an opinion of its own on that.
type subject struct {
	answer  table.Answer // of the auto table
	thing   []*item.Item // the answer's items, or those of a thing that has no table, such as a film
	outline *item.Item   // what the page's own elements say, such as its canonical URL
}

// findSubject reads the page again, since tables need the tidy reading whichever is on show.
func findSubject(ctx context.Context, page job.Input, shown itemgraph.Options) (subject, error) {
	auto, err := table.Named(table.Auto)
	if err != nil {
		return subject{}, err
	}
	reading := itemgraph.Options{Syntax: shown.Syntaxes(), Table: auto, Limits: shown.Limits}
	if shown.Loops == itemgraph.Keep { // a page that is rejected shows no row, but its verdicts need a subject
		reading.Loops = itemgraph.Keep
	}
	doc, err := page.Extract(ctx, reading)
	if err != nil {
		return subject{}, err
	}
	answers, err := auto.Answers(doc, table.Options{Explain: true, Limits: shown.Limits})
	if err != nil {
		return subject{}, err
	}
	answer := answers[0]
	found := subject{answer: answer, thing: answer.Items, outline: doc.Outline}
	if answer.Kind.Name == preview {
		found.thing = about.NewPage(doc, shown.Limits).AboutAnything().Own
	}
	return found, nil
}
