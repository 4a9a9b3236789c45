package from

import (
	"cmp"
	"context"
	"errors"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"slices"
	"strings"
	"time"
)

const (
	skippedTitle   input.Skip = "lines above a list's header"
	skippedComment input.Skip = "lines that start with #"
	skippedRow     input.Skip = "rows with no url or path"
)

// archivePatience is for the hosts of an index's archives. Common Crawl refuses many requests when it is busy, with
// 403 as well as 503, and asks for them to be repeated slowly.
const archivePatience = 5 * time.Minute

// A listing is the reading of one list.
type listing struct {
	*Lists
	doc   *document
	yield func(*input.Page) bool

	trusted   route // for what the user named: all of a list on this machine, and what is under the prefix
	untrusted route // for what a list from the network names by itself

	hasGuessed    bool // a line was taken for a URL with no scheme, and the user was told
	hasUsedPrefix bool
}

// A route is the clients for the rows of a list: one for pages, and a more patient one for the records of an index.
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
	return &listing{Lists: l, doc: d, yield: yield, trusted: routeOf(l.Client), untrusted: routeOf(l.Client.For(d.name))}
}

func (r *listing) run(ctx context.Context) bool {
	for row, err := range r.doc.list.Rows {
		r.doc.taken.Add(1)
		if err != nil {
			return r.yield(input.Unread(input.Label(r.doc.name), err))
		}
		if !r.pagesOf(ctx, row) {
			return false
		}
	}
	if r.Prefix != "" && !r.hasUsedPrefix && r.doc.taken.Load() > 0 {
		r.say("%s: --prefix did nothing, since no line is a path; an index of archives has filename, offset and length",
			input.Label(r.doc.name))
	}
	return true
}

func (r *listing) pagesOf(ctx context.Context, row list.Row) bool {
	cells := r.cellsOf(row)
	place, err := r.locate(row)
	if err != nil {
		p := r.doc.failedAt(row.Line, err)
		p.Listed = !row.Title && !row.Comment
		p.ListCells = cells
		return r.yield(p)
	}
	if !r.mayRead(place.Name) {
		return false
	}
	if skip := r.filterOut(cmp.Or(row.URL, place.Name), place.Name); skip != "" {
		return r.yield(input.Failed(input.Label(place.Name), skip))
	}
	yield := func(p *input.Page) bool {
		if _, isSkipped := errors.AsType[input.Skip](p.Err()); !isSkipped && !r.take() {
			p.Release()
			return false
		}
		if row.Length == 0 && fetch.IsHTTP(p.Remote) {
			r.share(p, place, r.doc.stored != nil)
		}
		p.ListCells = cells
		return r.yield(p)
	}
	route := r.trusted
	if place.NamedBy != "" {
		route = r.untrusted
	}
	switch {
	case row.Length > 0:
		p := route.records.RangePage(input.Range{Archive: place.Name, Offset: row.Offset, Length: row.Length})
		p.Input = cmp.Or(fetch.Redact(row.URL), p.Input)
		return yield(p)
	case row.Path != "":
		return route.pages.Named(ctx, input.Entry{Name: place.Name, Address: fetch.Redact(row.URL)}, yield)
	}
	return route.pages.Named(ctx, input.Entry{Name: place.Name}, yield)
}

// cellsOf returns a row's own cells, each in its place among the columns of all the lists.
func (r *listing) cellsOf(row list.Row) []string {
	if row.Cells == nil || slices.Equal(r.doc.list.Columns, r.survey.List) {
		return row.Cells
	}
	cells := make([]string, len(r.survey.List))
	for i, name := range r.doc.list.Columns {
		cells[slices.Index(r.survey.List, name)] = row.Cells[i]
	}
	return cells
}

// locate returns the place that a row stands for.
func (r *listing) locate(row list.Row) (list.Place, error) {
	switch {
	case row.Err != nil:
		return list.Place{}, row.Err
	case row.Title:
		return list.Place{}, skippedTitle
	case row.Comment:
		return list.Place{}, skippedComment
	case row.Path == "" && row.URL == "":
		return list.Place{}, skippedRow
	}
	place, err := list.Locator{List: r.doc.name, Prefix: r.Prefix}.Locate(row)
	r.hasUsedPrefix = r.hasUsedPrefix || strings.HasPrefix(place.Name, strings.TrimSuffix(r.Prefix, "/"))
	if place.IsGuess && !r.hasGuessed {
		r.hasGuessed = true
		r.note(input.NoteNoScheme,
			"%s:%d: with no scheme and no such file, this line is taken to be %s, and others like it too",
			input.Label(r.doc.name), row.Line, place.Name)
	}
	return place, err
}

// filterOut returns why the filter passes over a row, going by the first of these that is a URL.
func (r *listing) filterOut(names ...string) input.Skip {
	first := slices.IndexFunc(names, fetch.IsHTTP)
	if r.Filter.TakesAll() || first < 0 {
		return ""
	}
	address, err := fetch.Parse(names[first])
	if err != nil {
		return "" // it fails as a page
	}
	return r.Filter.Judge(address)
}
