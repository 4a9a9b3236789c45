// Package from finds the pages that lists, sitemaps, sites and indexes of archives name.
//
// A document is one such file. One that came from the network is not trusted: it can name only http and https URLs,
// and the user's headers go only to the host from which the user asked for it.
package from

import (
	"context"
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// Options say how to read documents, and the inputs that they name.
type Options struct {
	input.Options
	Prefix       string // goes before each path of a list
	IgnoreRobots bool
	HasDelay     bool // the user set the pace, which wins over that of a robots.txt

	Follow      bool // a site's links, even if it has a sitemap
	Filter      crawl.Filter
	MaxPages    int  // 0 for no limit
	HasMaxPages bool // the user set it, so [DefaultMaxPages] does not apply

	// MayRead, if set, is asked about each local file, a document too. If it says no, the pages end.
	MayRead func(path string) bool
	// Notify, if set, may be called on any goroutine.
	Notify func(input.Note)
}

// Lists are the documents and sites that a user named.
type Lists struct {
	Options
	progress
	names    []string
	origins  []*origin // nil until they are opened
	closeAll func()
	survey   survey
	replies  heldReplies

	known, given crawl.Set  // shared by all sites and sitemaps; see [crawl.Crawl]
	taken        int        // pages that count towards MaxPages
	isFull       bool       // there were more pages than MaxPages
	homes        crawl.Site // the sites that were read from their home pages
}

// New returns the lists with these names: paths, URLs or [input.Stdin]. It reads nothing yet.
func New(names []string, options Options) *Lists {
	return &Lists{
		Options: options, names: names,
		progress: progress{waiting: len(names), most: int64(options.MaxPages)},
		known:    crawl.Set{}, given: crawl.Set{},
	}
}

// Columns opens the documents, and returns what their pages bring to a row.
func (l *Lists) Columns(ctx context.Context) input.Columns {
	l.openAll(ctx)
	return l.survey.Columns
}

func (l *Lists) openAll(ctx context.Context) {
	if l.origins != nil {
		return
	}
	l.origins = []*origin{}
	ctx, l.closeAll = context.WithCancel(ctx)
	for _, name := range l.names {
		if !l.mayRead(name) {
			break
		}
		l.origins = append(l.origins, l.openOrigin(ctx, name))
	}
	l.surveyOrigins(ctx)
}

// Pages is an [input.Source]. Whatever cannot be read, be it a line or a document, is a page that fails.
func (l *Lists) Pages(ctx context.Context, yield func(*input.Page) bool) bool {
	l.openAll(ctx)
	defer l.closeAll()
	defer context.AfterFunc(ctx, l.closeAll)() // which ends a read from a pipe
	if l.Follow && !slices.ContainsFunc(l.origins, func(o *origin) bool { return o.kind == siteOrigin }) {
		l.say("--follow does nothing here: it needs --from with a page of a site")
	}
	counted := func(p *input.Page) bool {
		l.expect(p)
		return yield(p)
	}
	for _, o := range l.origins {
		if !l.pagesOf(ctx, o, counted) {
			if l.isFull && ctx.Err() == nil {
				l.note(input.NoteMaxPages, "stopped after %d pages, as --max-pages asks; there are more", l.MaxPages)
			}
			return false
		}
	}
	return len(l.origins) == len(l.names)
}

// Covers reports, after [Lists.Pages], whether a URL is on a site all of whose pages were asked for.
func (l *Lists) Covers(url string) bool {
	address, err := fetch.Parse(url)
	return err == nil && l.Filter.TakesAll() && l.homes.Has(address)
}

func (l *Lists) pagesOf(ctx context.Context, o *origin, yield func(*input.Page) bool) bool {
	l.beginName()
	switch o.kind {
	case unreadable:
		return yield(input.Failed(input.Label(o.name), o.err))
	case siteOrigin:
		return l.sitePages(ctx, o, yield)
	case sitemapOrigin:
		o.doc.isSitemap = true
		return l.newSitemapReading(o.access, yield).readOpen(ctx, o.doc, trail{})
	}
	defer o.doc.close()
	l.begin(o.doc.newEntryCount())
	defer l.end()
	return l.newListing(o.doc, yield).run(ctx)
}

// take counts a page, unless it would be one more than the user asked for.
func (l *Lists) take() bool {
	l.taken++
	l.isFull = l.MaxPages > 0 && l.taken > l.MaxPages
	return !l.isFull
}

func (l *Lists) mayRead(name string) bool {
	return l.MayRead == nil || name == input.Stdin || fetch.Is(name) || l.MayRead(name)
}

// inputsWith returns empty inputs, whose methods make pages that are fetched with another client.
func (l *Lists) inputsWith(client *fetch.Client) *input.Inputs {
	options := l.Options.Options
	options.Client = client
	return input.Open(context.Background(), nil, options) // with no names there is nothing to wait for
}

func (l *Lists) say(format string, args ...any) { l.note("", format, args...) }

func (l *Lists) note(code, format string, args ...any) {
	if l.Notify != nil {
		l.Notify(input.Note{Code: code, Text: fmt.Sprintf(format, args...)})
	}
}
