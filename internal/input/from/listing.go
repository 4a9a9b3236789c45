package from

import (
	"cmp"
	"context"
	"time"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/list"
)

const (
	skippedTitle input.Skip = "lines above a list's header"
	skippedRow   input.Skip = "rows with no url or path"
)

// archivePatience is for the hosts of an index's archives. Common Crawl refuses many requests when it is busy, with
// 403 as well as 503, and asks for them to be repeated slowly.
const archivePatience = 5 * time.Minute

// A listing is the reading of one list.
type listing struct {
	*Lists
	doc   *document
	yield func(*input.Page) bool

	named    route // for what the list names by itself
	prefixed route // for what is under the prefix, which the user named
}

// A route is a way to get at inputs.
type route struct{ pages, records *input.Inputs }

func (l *Lists) newListing(d *document, yield func(*input.Page) bool) *listing {
	patient := new(gate.Gate)
	if usual := l.Client.Gate; usual != nil {
		patient = &gate.Gate{PerHost: usual.PerHost, Delay: usual.Delay, Slowed: usual.Slowed}
	}
	if l.Client.Retries > 0 {
		patient.Patience = archivePatience
	}
	routeOf := func(client *fetch.Client) route {
		forRecords := client.Derive()
		forRecords.Gate = patient
		return route{pages: l.inputsWith(client), records: l.inputsWith(forRecords)}
	}
	r := &listing{Lists: l, doc: d, yield: yield, prefixed: routeOf(l.Client)}
	r.named = r.prefixed
	if fetch.Is(d.name) {
		r.named = routeOf(l.Client.For(d.name))
	}
	return r
}

func (r *listing) run(ctx context.Context) bool {
	for row, err := range list.Rows(r.doc.text, r.doc.name) {
		r.doc.taken.Add(1)
		if err != nil {
			return r.yield(input.Failed(input.Label(r.doc.name), err))
		}
		if !r.pagesOf(ctx, row) {
			return false
		}
	}
	return true
}

func (r *listing) pagesOf(ctx context.Context, row list.Row) bool {
	name, route, err := r.locate(row)
	switch {
	case err != nil:
		p := r.doc.failedAt(row.Line, err)
		p.Listed = !row.Title
		return r.yield(p)
	case !r.mayRead(name):
		return false
	case row.Length > 0:
		p := route.records.RangePage(input.Range{Archive: name, Offset: row.Offset, Length: row.Length})
		p.Input = cmp.Or(fetch.Redact(row.URL), p.Input)
		return r.yield(p)
	case row.Path != "":
		return route.pages.Named(ctx, input.Entry{Name: name, Address: fetch.Redact(row.URL)}, r.yield)
	}
	return route.pages.Named(ctx, input.Entry{Name: name}, r.yield)
}

// locate returns the path or URL that a row stands for, and the way to it.
func (r *listing) locate(row list.Row) (string, route, error) {
	switch {
	case row.Err != nil:
		return "", route{}, row.Err
	case row.Title:
		return "", route{}, skippedTitle
	case row.Path == "" && row.URL == "":
		return "", route{}, skippedRow
	}
	place, err := list.Locator{List: r.doc.name, Prefix: r.Prefix}.Locate(row)
	if place.NamedBy != "" {
		return place.Name, r.named, err
	}
	return place.Name, r.prefixed, err
}
