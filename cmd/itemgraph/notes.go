package main

import (
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/item"
)

// notes tells the user of an extraction what they would not see in its output.
type notes struct {
	tally
	env          *environment
	quiet        bool
	needsAddress bool // the format does, and no page has lacked one yet
	hinted       atomic.Bool
}

var jsonLDType = scan.NewWords("/ld+json", "/ld&#x2b;json")

// lookForJSONLD reports whether a page gave nothing but seems to have JSON-LD. After one hint it stops looking.
func (n *notes) lookForJSONLD(doc *item.Document, page []byte) bool {
	return len(doc.Items) == 0 && !n.hinted.Load() && jsonLDType.In(page)
}

func (n *notes) observe(o *run.Outcome[run.Extracted]) error {
	if !n.add(n.env, o.Page, o.Skipped(), o.Err) || n.quiet {
		return nil
	}
	doc := o.Result.Doc
	for _, d := range doc.Diagnostics {
		n.env.console.Printf("%s:%v: %s", o.Page.Label, d.Span, d.Message)
	}
	if o.Result.Flagged && !n.hinted.Swap(true) {
		n.env.console.Printf("itemgraph: %s gave no microdata, but has JSON-LD; read both with --syntax all", o.Page.Label)
	}
	if n.needsAddress && doc.Address == "" && len(doc.Items) > 0 {
		n.needsAddress = false
		n.env.console.Printf("itemgraph: RDF needs absolute URLs, so %s is taken to be at %s; give its real address with --base", o.Page.Label, doc.IRI)
	}
	return nil
}
