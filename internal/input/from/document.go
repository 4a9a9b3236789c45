package from

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A document is an open list or sitemap, or the page by which a site was named.
type document struct {
	name      string
	finalURL  string      // after redirects; "" unless it came from the network
	header    http.Header // of its reply
	text      *bufio.Reader
	stored    *io.SectionReader // its raw bytes; nil if they can be read only once
	close     func()            // may be called again, and on any goroutine
	isSitemap bool
	list      *list.List // that reads its text, if it is one

	entryCount
}

// isRemote reports whether the document came over HTTP.
func (d *document) isRemote() bool { return fetch.IsHTTP(d.finalURL) }

// isAt reports whether a URL is the document's, before or after its redirects, in any likely spelling.
func (d *document) isAt(url string) bool {
	keyOf := func(url string) (key crawl.Key) {
		if address, err := fetch.Parse(url); err == nil && fetch.IsHTTP(url) {
			return crawl.KeyOf(address)
		}
		return 0
	}
	key := keyOf(url)
	return key != 0 && slices.Contains([]crawl.Key{keyOf(d.name), keyOf(d.finalURL)}, key)
}

// isReplyTo reports whether a URL is the very one that was requested for the document, or that it came from.
func (d *document) isReplyTo(address *url.URL) bool {
	return slices.ContainsFunc([]string{d.name, d.finalURL}, func(own string) bool {
		parsed, err := fetch.Parse(own)
		return err == nil && parsed.Scheme == address.Scheme && fetch.HostOf(parsed) == fetch.HostOf(address) &&
			parsed.RequestURI() == address.RequestURI()
	})
}

// start returns the first bytes of a stored document's text.
func (d *document) start() []byte {
	start, _ := d.reread().Peek(sniff.StartLength) // an error comes again when it is read
	return bytes.TrimSpace(start)
}

func (d *document) startsWithURL() bool { return weburl.IsHTTP(string(d.start())) }

// isPage reports whether a download is a page of a site. Servers call lists and sitemaps HTML too. HTML at a URL
// such as /sitemap.xml or /urls.csv is an error page or a login form, and no reason to go through the site.
func (d *document) isPage(address *url.URL) bool {
	switch sniff.Extension(address.Path) {
	case ".xml", ".rss", ".atom", ".txt", ".csv", ".tsv", ".json", ".jsonl":
		return false
	}
	start := bytes.ToLower(d.start())
	hasHTMLTag := bytes.Contains(start, []byte("<html")) || bytes.Contains(start, []byte("<!doctype html"))
	isCalledHTML := strings.Contains(strings.ToLower(d.header.Get("Content-Type")), "html")
	isFragment := isCalledHTML && bytes.Contains(start, []byte("</")) && !d.startsWithURL()
	startsAsHTML := isCalledHTML && bytes.HasPrefix(start, []byte("<"))
	mayBeHTML := hasHTMLTag || startsAsHTML || isFragment
	return mayBeHTML && !sitemap.HasRoot(d.reread())
}

// reply returns a download as the server gave it, so that it need not be asked for again as a page.
func (d *document) reply() *http.Response {
	final, _ := fetch.Parse(d.finalURL) // it was fetched
	return &http.Response{
		StatusCode:    http.StatusOK,
		Header:        d.header,
		ContentLength: d.stored.Size(),
		Body:          io.NopCloser(io.NewSectionReader(d.stored, 0, d.stored.Size())),
		Request:       &http.Request{URL: final},
	}
}

// failedAt returns the page of a line that leads to none.
func (d *document) failedAt(line int, err error) *input.Page {
	return input.Failed(fmt.Sprintf("%s:%d", input.Label(d.name), line), err)
}

// textOf undoes a file's compression, and that of a server which compressed it again.
func textOf(raw io.Reader) *bufio.Reader {
	gauge := compress.NewGauge(raw, 0) // it holds no pages
	return bufio.NewReader(list.Text(gauge.Bound(compress.NewReader(compress.NewReader(gauge)))))
}

func (l *Lists) open(ctx context.Context, name string) (*document, error) {
	switch {
	case name == input.Stdin:
		return &document{name: name, text: textOf(l.OpenStdin(ctx)), close: func() {}}, nil
	case fetch.Is(name):
		return download(ctx, l.Client, name, anyDocument)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	d := &document{name: name, text: textOf(file), close: func() { file.Close() }}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		d.stored = io.NewSectionReader(file, 0, info.Size())
	}
	return d, nil
}

// reread returns the text of a stored document from its start.
func (d *document) reread() *bufio.Reader {
	return textOf(io.NewSectionReader(d.stored, 0, d.stored.Size()))
}
