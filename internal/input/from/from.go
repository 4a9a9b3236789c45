// Package from finds the pages that lists, sitemaps and indexes of archives name.
//
// A document is one such file. One that came from the network is not trusted: it can name only http and https URLs,
// and the user's headers go only to the host from which the user asked for it.
package from

import (
	"context"
	"fmt"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

// Options say how to read documents, and the inputs that they name.
type Options struct {
	input.Options
	Prefix       string // goes before each path of a list
	IgnoreRobots bool
	// MayRead, if set, is asked about each local file, a document too. If it says no, the pages end.
	MayRead func(path string) bool
}

// Lists are the documents that a user named.
type Lists struct {
	Options
	progress
	names []string
}

// New returns the lists with these names: paths, URLs or [input.Stdin]. It reads nothing yet.
func New(names []string, options Options) *Lists {
	return &Lists{Options: options, names: names, progress: progress{unopened: len(names)}}
}

// Pages is an [input.Source]. Whatever cannot be read, be it a line or a document, is a page that fails.
func (l *Lists) Pages(ctx context.Context, yield func(*input.Page) bool) bool {
	counted := func(p *input.Page) bool {
		l.expect(p)
		return yield(p)
	}
	for _, name := range l.names {
		if !l.mayRead(name) || !l.pagesOf(ctx, name, counted) {
			return false
		}
	}
	return true
}

func (l *Lists) pagesOf(ctx context.Context, name string, yield func(*input.Page) bool) bool {
	d, err := l.open(ctx, name)
	if err != nil {
		l.begin(nil)
		return yield(input.Failed(input.Label(name), err))
	}
	defer d.close()
	d.isSitemap = sitemap.IsXML(d.text)
	l.begin(d)
	defer l.end()
	if d.isSitemap {
		crawl := &crawl{Lists: l, yield: yield, seen: map[string]bool{}}
		return crawl.run(ctx, d)
	}
	return l.newListing(d, yield).run(ctx)
}

func (l *Lists) mayRead(name string) bool {
	return l.MayRead == nil || name == input.Stdin || fetch.Is(name) || l.MayRead(name)
}

// inputsWith returns a way to pages that fetches with another client.
func (l *Lists) inputsWith(client *fetch.Client) *input.Inputs {
	options := l.Options.Options
	options.Client = client
	return input.Open(context.Background(), nil, options) // with no names there is nothing to wait for
}

// failedAt returns the page of a line that leads to none.
func (d *document) failedAt(line int, err error) *input.Page {
	return input.Failed(fmt.Sprintf("%s:%d", input.Label(d.name), line), err)
}
