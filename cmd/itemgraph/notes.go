package main

import "github.com/itemgraph/itemgraph/internal/run"

// notes tells the user of an extraction what they would not see in its output.
type notes struct {
	tally
	env          *environment
	quiet        bool
	needsAddress bool // the format does, and no page has lacked one yet
}

func (n *notes) observe(o *run.Outcome[run.Extracted]) error {
	if !n.add(n.env, o.Page, o.Skipped(), o.Err) || n.quiet {
		return nil
	}
	doc := o.Result.Doc
	for _, d := range doc.Diagnostics {
		n.env.console.Printf("%s:%v: %s", o.Page.Label, d.Span, d.Message)
	}
	if n.needsAddress && doc.Address == "" && len(doc.Items) > 0 {
		n.needsAddress = false
		n.env.console.Printf("itemgraph: RDF needs absolute URLs, so %s is taken to be at %s; give its real address with --base", o.Page.Label, doc.IRI)
	}
	return nil
}
