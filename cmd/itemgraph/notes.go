package main

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// notes tells the user of an extraction what they would not see in its output.
type notes struct {
	tally
	env          *environment
	quiet        bool
	needsAddress bool // the format does, and no page has lacked one yet
	table        *table.Kind
	withThing    int // pages that gave the table a row that is not empty
	passedOver   int // pages with signs of a syntax that was not read
}

// signsOfOthers returns a test for pages that seem to have other syntaxes than those that are read.
func signsOfOthers(read item.Syntax) func(*item.Document, []byte) bool {
	hasSigns := pipeline.SignsOf(item.AllSyntaxes &^ read)
	return func(_ *item.Document, page []byte) bool { return hasSigns(page) }
}

func (n *notes) observe(o *run.Outcome[run.Extracted]) error {
	if !n.add(n.env, o.Page, o.Skipped(), o.Err) || n.quiet {
		return nil
	}
	doc := o.Result.Doc
	for _, d := range doc.Diagnostics {
		n.env.console.Printf("%s:%v: %s", o.Page.Label, d.Span, d.Message)
	}
	if o.Result.Things > 0 {
		n.withThing++
	}
	if o.Result.Flagged {
		n.passedOver++
	}
	if n.needsAddress && doc.Address == "" && len(doc.Items) > 0 {
		n.needsAddress = false
		const note = "itemgraph: RDF needs absolute URLs, so %s is taken to be at %s; give its real address with --base"
		n.env.console.Printf(note, o.Page.Label, doc.IRI)
	}
	return nil
}

// close gives the notes that are about the whole run.
func (n *notes) close() {
	n.summarize(n.env, n.quiet)
	if n.table != nil && !n.quiet {
		const line = "itemgraph: pages: %d, with %s: %d, failed: %d"
		n.env.console.Printf(line, n.pages+n.failures, withArticle(n.table.Name), n.withThing, n.failures)
	}
	const advice = "other syntaxes than microdata, which were passed over; read them with --syntax all"
	switch {
	case n.passedOver == 0:
	case n.pages == 1:
		n.env.console.Printf("itemgraph: the page seems to have %s", advice)
	default:
		n.env.console.Printf("itemgraph: %d of %d pages seem to have %s", n.passedOver, n.pages, advice)
	}
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeiouAEIOU") == 0 {
		return "an " + noun
	}
	return "a " + noun
}
