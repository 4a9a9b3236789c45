package input

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A Reply is what is kept of a server's answer, besides its body.
type Reply struct {
	URL    string   // after redirects, with no password
	Date   string   // when the server last answered, in the form of RFC 3339
	Robots []string // its X-Robots-Tag headers
}

// fetchURL gets the raw bytes of a page over HTTP.
func (in *Inputs) fetchURL(ctx context.Context, p *Page) error {
	return in.Client.ReadPage(ctx, fetch.Request{URL: p.Remote}, func(response *http.Response) error {
		return in.readResponse(p, response)
	})
}

func (in *Inputs) readResponse(p *Page, response *http.Response) error {
	p.Reply = Reply{
		URL:    fetch.Redact(response.Request.URL.String()),
		Date:   fetch.Answered(response.Header).UTC().Format(time.RFC3339),
		Robots: response.Header.Values("X-Robots-Tag"),
	}
	body, err := p.checkProbe(countingReader{response.Body, &in.read})
	if err != nil {
		return err
	}
	p.source, err = unpack.CheckResponse(response, in.Limits)
	if _, other := errors.AsType[*sniff.NotHTMLError](err); other && p.notHTML != "" {
		return p.notHTML
	} else if err != nil {
		return err
	}
	return p.readRaw(body, response.ContentLength)
}

// SkippedNotHTML is the error of a found page that proves to be something else.
const SkippedNotHTML Skip = "URLs that are not HTML"

// FoundPage returns the page at a URL that a site offers, and that no user chose. Whatever its name, it is not
// opened as an archive or a container, and what is not HTML is a skip.
func (in *Inputs) FoundPage(url string) *Page {
	p := in.namedPage(Entry{Name: url})
	p.Listed = true
	p.notHTML = SkippedNotHTML
	return p
}

// FoundReply is [Inputs.FoundPage] for a URL whose reply is here already.
func (in *Inputs) FoundReply(url string, response *http.Response) *Page {
	p := in.FoundPage(url)
	p.fetch = nil
	p.err = in.readResponse(p, response)
	return p
}

// Skip gives up a page, and leaves it a reason in place of its bytes.
func (p *Page) Skip(reason Skip) {
	p.Release()
	p.err = reason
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
