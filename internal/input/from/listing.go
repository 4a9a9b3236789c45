package from

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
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
	if d.finalURL != "" {
		r.named = routeOf(l.clientFor(d.name))
	}
	return r
}

func (r *listing) run(ctx context.Context) bool {
	for row, err := range list.Rows(r.doc.text, r.doc.name) {
		r.doc.taken.Add(1)
		if err != nil {
			return r.yield(input.Failed(labelOf(r.doc.name), err))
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

var errNoPrefix = errors.New("an index needs --prefix to say where its archives are, " +
	"such as https://data.commoncrawl.org/ or a folder")

// locate returns the path or URL that a row stands for, and the way to it.
func (r *listing) locate(row list.Row) (string, route, error) {
	name := cmp.Or(row.Path, row.URL)
	fromNetwork := r.doc.finalURL != ""
	isIndex := row.Length > 0
	switch {
	case row.Err != nil:
		return "", route{}, row.Err
	case row.Title:
		return "", route{}, skippedTitle
	case name == "":
		return "", route{}, skippedRow
	case row.Path != "" && row.URL != "" && !isIndex && !weburl.IsAbsolute(row.URL):
		return "", route{}, fmt.Errorf("its url %.200q is not an absolute URL", row.URL)
	case fetch.IsHTTP(name), s3.Is(name) && !fromNetwork:
		return name, r.named, nil
	case r.Prefix != "" && !strings.Contains(name, "://"):
		relative := strings.TrimPrefix(name, "/")
		if fromNetwork && relative != "" && !filepath.IsLocal(relative) {
			return "", route{}, fmt.Errorf("%.200q leads out of the prefix", name)
		}
		return list.Under(r.Prefix, name), r.prefixed, nil
	case isIndex && !filepath.IsAbs(name) && r.Prefix == "":
		return "", route{}, errNoPrefix
	case fromNetwork:
		return "", route{}, fmt.Errorf("a list from the network may name only http and https URLs, not %.200q", name)
	case row.Path == "":
		return "", route{}, notURL(name)
	case name == input.Stdin:
		return "." + string(filepath.Separator) + name, r.named, nil
	}
	return name, r.named, nil
}

func notURL(text string) error { return fmt.Errorf("%.200q is not an http or https URL", text) }
