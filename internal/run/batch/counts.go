package batch

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/table"
)

// Counts say what came of one archive, or of many.
type Counts struct {
	Pages          int64   `json:"pages"`
	PagesWithItems int64   `json:"pages_with_items"`
	PagesWithThing int64   `json:"pages_with_thing,omitempty"` // for a table: those that gave a row
	Bytes          int64   `json:"bytes"`                      // of those pages
	Truncated      int64   `json:"truncated"`                  // pages that their crawler cut short
	Items          int64   `json:"items"`                      // nested ones included
	Triples        int64   `json:"triples"`
	Kinds          Counter `json:"kinds,omitempty"` // for a table of several: the pages of each
	Types          Counter `json:"types"`
	Diagnostics    Counter `json:"diagnostics"`
	Skipped        Counter `json:"skipped"`
	Failures       Counter `json:"failures"` // by cause
}

// A Counter counts things by name.
type Counter map[string]int64

const (
	// Pages can invent any number of types. Those first met after this many are counted together.
	maxTypes      = 20_000
	maxTypeLength = 200
	otherTypes    = "(others)"

	damagedRecord  = "damaged record"
	failedChecksum = "failed checksum, so the results before it cannot be trusted"
)

func newCounts() Counts {
	return Counts{Kinds: Counter{}, Types: Counter{}, Diagnostics: Counter{}, Skipped: Counter{}, Failures: Counter{}}
}

func (c *Counts) observe(o *run.Outcome[run.Extracted], kind *table.Kind) {
	if skip := o.Skipped(); skip != "" {
		c.Skipped[string(skip)]++
		return
	}
	if o.Err != nil {
		c.Failures[causeOf(o.Err)]++
		return
	}
	doc := o.Result.Doc
	c.Pages++
	if doc.Record.Truncated {
		c.Truncated++
	}
	if o.Result.Things > 0 {
		c.PagesWithThing++
	}
	if o.Result.Kind != "" && o.Result.Kind != kind.Name {
		c.Kinds[o.Result.Kind]++
	}
	c.Bytes += int64(o.Bytes)
	c.Triples += int64(o.Result.Triples)
	for _, d := range doc.Diagnostics {
		c.Diagnostics[string(d.Code)]++
	}
	mayBePartlyRead := kind != nil && o.Result.Things == 0 // a table may skip the items of a page with no row
	if len(doc.Items) == 0 || mayBePartlyRead {
		return
	}
	c.PagesWithItems++
	for it := range doc.All() {
		c.Items++
		for _, name := range it.Types {
			c.countType(name, 1)
		}
	}
}

func (c *Counts) countType(name string, n int64) {
	_, known := c.Types[name]
	hasRoom := len(c.Types) < maxTypes && len(name) <= maxTypeLength
	if !known && !hasRoom {
		name = otherTypes
	}
	c.Types[strings.Clone(name)] += n // so that the key does not keep its page's memory
}

func causeOf(err error) string {
	if e, ok := errors.AsType[*limit.Error](err); ok {
		return e.Kind.String() + " limit"
	}
	switch err := err.(type) {
	case *warc.Damage:
		if err.AffectsEarlier {
			return failedChecksum
		}
		return damagedRecord
	case *itemgraph.LoopError:
		return "itemref loop"
	case *format.TermError:
		return "term that RDF/XML cannot hold"
	}
	return "unreadable page"
}

func (c *Counts) add(more Counts) {
	c.Pages += more.Pages
	c.PagesWithItems += more.PagesWithItems
	c.PagesWithThing += more.PagesWithThing
	c.Bytes += more.Bytes
	c.Truncated += more.Truncated
	c.Items += more.Items
	c.Triples += more.Triples
	for _, name := range more.Types.Ranked() {
		c.countType(name, more.Types[name])
	}
	c.Kinds.add(more.Kinds)
	c.Diagnostics.add(more.Diagnostics)
	c.Skipped.add(more.Skipped)
	c.Failures.add(more.Failures)
}

func (c Counter) add(more Counter) {
	for name, n := range more {
		c[name] += n
	}
}

// Ranked returns the names from the commonest down.
func (c Counter) Ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int {
		return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b))
	})
}

// keepTop counts all but the n commonest types together.
func (c Counter) keepTop(n int) {
	others := c[otherTypes]
	delete(c, otherTypes)
	for _, name := range c.Ranked()[min(n, len(c)):] {
		others += c[name]
		delete(c, name)
	}
	if others > 0 {
		c[otherTypes] = others
	}
}
