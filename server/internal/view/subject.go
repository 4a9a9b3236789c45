package view

import (
	"context"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/run/job"
	about "github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// A subject is what a page is about, as tables see it.
type subject struct {
	thing     []*item.Item // nil if nothing stands out
	rows      []kindRow
	canonical string
}

// A kindRow is the row that a page gives in one kind of table.
type kindRow struct {
	kind  *table.Kind
	cells table.Row
	thing []*item.Item // nil if the row is made of the page's tags
}

// findSubject reads the page again, since tables need the tidy reading whichever is on show.
func findSubject(ctx context.Context, page job.Input, shown itemgraph.Options) (subject, error) {
	auto, err := table.Named(table.Auto)
	if err != nil {
		return subject{}, err
	}
	doc, err := page.Extract(ctx, itemgraph.Options{Syntax: shown.Syntaxes(), Table: auto, Limits: shown.Limits})
	if err != nil {
		return subject{}, err
	}
	answers, err := auto.Answers(doc, table.Options{Limits: shown.Limits})
	if err != nil {
		return subject{}, err
	}
	answer := answers[0]
	found := subject{thing: answer.Items, canonical: doc.Outline.Get(item.PageCanonical).Text}
	found.rows = []kindRow{{answer.Kind, answer.Row, answer.Items}}
	if found.thing == nil {
		found.thing = about.NewPage(doc, shown.Limits).AboutAnything().Own
	}
	return found, nil
}
