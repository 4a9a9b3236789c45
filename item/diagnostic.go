package item

import (
	"fmt"
	"strings"
)

// A Diagnostic reports something in a page that was left out or repaired.
type Diagnostic struct {
	Code    Code
	Cause   Cause
	Subject string // the page's text that it is about, cut short if long, or ""; see the causes
	Message string // for people; it may quote the page, with control characters escaped
	Span    Span
}

// A Code is the stable name of a kind of [Diagnostic].
type Code string

// The codes.
const (
	ItemrefLoop    Code = "itemref-loop"    // one for each of [Document.Loops]
	JSONLDRepaired Code = "jsonld-repaired" // a block that is not JSON was read all the same
	JSONLDInvalid  Code = "jsonld-invalid"  // a block, or a part of one, was left out
	JSONLDContext  Code = "jsonld-context"  // a context is unknown; none is ever fetched
	EncodingDoubt  Code = "encoding-doubt"  // the page may not be in the encoding that it was read in
	ScriptsLost    Code = "scripts-lost"    // the page was saved without its scripts, and has nothing but meta tags
)

// MaxLoopEdges is the most edges that a [Loop] lists. A loop of n items can have n² of them.
const MaxLoopEdges = 100

// A Loop is a set of items that are all, through itemref, inside one another.
type Loop struct {
	Items int    // how many
	Edges []Edge // the properties between them
	More  bool   // Edges is cut short
}

// String lists the edges, each with the place of the item that has it and the place of its value.
func (l Loop) String() string {
	edges := make([]string, len(l.Edges))
	for i, e := range l.Edges {
		edges[i] = fmt.Sprintf("%.60q from %v to %v", e.Name, e.From.Span, e.To.Span)
	}
	if l.More {
		edges = append(edges, "and more")
	}
	return fmt.Sprintf("an itemref loop of %d items: %s", l.Items, strings.Join(edges, ", "))
}

// An Edge is a property of one item of a loop whose value is another. An item
// that pruning cut off from the document has its types and span, but no properties.
type Edge struct {
	From, To *Item
	Name     string // the first of its names
	Reverse  bool
}
