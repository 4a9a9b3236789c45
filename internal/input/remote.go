package input

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// fetchURL gets the raw bytes of a page over HTTP.
func (in *Inputs) fetchURL(ctx context.Context, p *Page) error {
	if p.base == "" {
		p.Name = "" // its address tells it apart
	}
	err := in.Client.ReadPage(ctx, fetch.Request{URL: p.Remote}, func(response *http.Response) error {
		body, err := p.checkProbe(countingReader{response.Body, &in.read})
		if err != nil {
			return err
		}
		p.source, err = unpack.CheckResponse(response, in.Limits)
		if err != nil {
			return err
		}
		return p.readRaw(body, response.ContentLength)
	})
	if _, other := errors.AsType[*sniff.NotHTMLError](err); other && p.notHTML != "" {
		return p.notHTML
	}
	return err
}

// FoundPage returns the page at a URL that a site offers, and that no user chose. Whatever its name, it is not
// opened as an archive or a container, and what is not HTML is a skip.
func (in *Inputs) FoundPage(url string) *Page {
	p := in.namedPage(Entry{Name: url})
	p.Listed = true
	p.notHTML = "URLs that are not HTML"
	return p
}

// AfterFetch has done called once the page's raw bytes are here, or have failed to come.
func (p *Page) AfterFetch(done func()) {
	fetch := p.fetch
	if fetch == nil {
		done()
		return
	}
	p.fetch = func(ctx context.Context, p *Page) error {
		defer done()
		return fetch(ctx, p)
	}
}

// OpenStdin returns standard input, in a form that gives up when the context ends.
func (o Options) OpenStdin(ctx context.Context) io.Reader { return interruptible{ctx, o.Stdin} }
