package main

import (
	"cmp"
	"fmt"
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
	withKind     map[string]int // the pages that gave the table a row of each kind
	passedOver   int            // pages with signs of a syntax that was not read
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
	if o.Result.Kind != "" {
		n.count(o.Result.Kind)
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
		n.env.console.Printf("itemgraph: pages: %d, %s, failed: %d", n.pages+n.failures, n.describeKinds(), n.failures)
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

func (n *notes) count(kind string) {
	if n.withKind == nil {
		n.withKind = map[string]int{}
	}
	n.withKind[kind]++
}

func (n *notes) describeKinds() string {
	if isOneKind := n.table.Source() != ""; isOneKind {
		return fmt.Sprintf("with %s: %d", withArticle(n.table.Name), n.withKind[n.table.Name])
	}
	return cmp.Or(describeCounts(n.withKind), "of these kinds: 0")
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeiouAEIOU") == 0 {
		return "an " + noun
	}
	return "a " + noun
}
