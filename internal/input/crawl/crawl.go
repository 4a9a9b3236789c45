// Package crawl finds a site's pages by following its links, and says which URLs belong to a site.
//
// A visit is the fetching of one page and the reading of its links. Several are under way at once, but their links
// join the queue in the order in which the visits began. So the pages come breadth first, and in the same order
// however fast each is answered.
package crawl

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// SkippedRepeat is the error of a page that was given before.
const SkippedRepeat input.Skip = "URLs that were named again"

const (
	skippedBroken   input.Skip = "broken links"
	skippedLong     input.Skip = "links of more than 2,048 bytes"
	skippedOffSite  input.Skip = "redirects off the site"
	skippedRedirect input.Skip = "redirects to pages that were found anyway"

	maxURL = 2048 // as in a sitemap
)

// A Crawl follows the links of one site. Set its fields before [Crawl.Run].
type Crawl struct {
	input.Options // its client's Allow, if set, is asked about each URL before that is queued

	Site   Site
	Filter Filter
	Names  []string // by which a page may address the crawler

	Known Set         // the pages that any crawl has met, which are not visited again
	Given Set         // the pages that were yielded by any means, which are visited only for their links
	Take  func() bool // is asked for each page before it is queued. After a no, no further link is taken up

	yield  func(*input.Page) bool
	queue  queue
	visits []*visit // that are under way, in order
	isFull bool     // Take has said no
}

// Run yields the pages that can be reached from a URL, and reports whether yield took them all. The caller has
// fetched that URL already, to learn what it is, and passes on the reply.
func (c *Crawl) Run(ctx context.Context, start *url.URL, reply *http.Response, yield func(*input.Page) bool) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer c.abandonVisits()
	defer cancel()
	c.yield = yield
	if !c.Known.Add(start) {
		return yield(input.Failed(fetch.Redact(start.String()), SkippedRepeat))
	}

	if !c.Take() {
		return true
	}
	c.begin(ctx, start.String(), reply).isStart = true
	for len(c.visits) > 0 {
		if !c.finish(ctx, c.awaitFirst()) {
			return false
		}
		for len(c.visits) < c.width() && !c.queue.isEmpty() {
			c.begin(ctx, c.queue.pop(), nil)
		}
	}
	return true
}

// width returns how many visits may be under way. Visits end in order, so there must be more of them than the host
// takes requests at once, or one slow page would leave it idle.
func (c *Crawl) width() int {
	const perTurn, most = 8, 128
	if gate := c.Client.Gate; gate != nil && gate.PerHost > 0 {
		return min(perTurn*gate.PerHost, most)
	}
	return most
}

func (c *Crawl) allow(ctx context.Context, address *url.URL) error {
	if c.Client.Allow == nil {
		return nil
	}
	return c.Client.Allow(ctx, address)
}

// finish yields the page of a visit that has ended, and queues its links.
func (c *Crawl) finish(ctx context.Context, v *visit) bool {
	c.Known.Add(v.final)
	// A page that the filter passes over has no row, just as in a sitemap. It is included by either of its URLs.
	skip := c.Filter.Judge(v.address)
	if skip == SkippedNotIncluded {
		skip = c.Filter.Judge(v.final)
	}
	_, isSkipped := errors.AsType[input.Skip](v.err)
	v.page.Listed = skip == "" && !isSkipped
	switch {
	case IsGone(v.err) && !v.isStart:
		v.page.Skip(skippedBroken)
	case v.err != nil:
	case skip != "":
		v.page.Skip(skip)
	case !c.Given.Add(v.final):
		v.page.Listed = false
		v.page.Skip(SkippedRepeat)
	}
	if !c.yield(v.page) {
		return false
	}
	if v.linksErr != nil && !c.yield(input.Failed(v.page.Label, v.linksErr)) {
		return false
	}
	for _, link := range v.links {
		if err := c.enqueue(ctx, link); err != nil && !c.yield(input.Failed(fetch.Redact(link), err)) {
			return false
		}
	}
	return true
}

// IsGone reports whether a page's error is its server's word that there is no such page.
func IsGone(err error) bool {
	if status, ok := errors.AsType[*unpack.StatusError](err); ok {
		return status.Code == http.StatusNotFound || status.Code == http.StatusGone
	}
	return errors.Is(err, skippedBroken)
}

// enqueue queues a link that is new and on the site, or returns why it does not.
func (c *Crawl) enqueue(ctx context.Context, link string) error {
	if c.isFull || !fetch.IsHTTP(link) {
		return nil
	}
	link, _, _ = strings.Cut(fetch.Redact(link), "#")
	address, err := fetch.Parse(link)
	if err != nil || !c.Site.Has(address) || !c.Known.Add(address) {
		return nil
	}
	switch {
	case len(link) > maxURL:
		return skippedLong
	case c.Filter.Judge(address) == SkippedExcluded:
		return SkippedExcluded
	case isNoPage(address.Path):
		return input.SkippedNotHTML
	}
	if err := c.allow(ctx, address); err != nil {
		return err
	}
	c.isFull = !c.Take()
	if !c.isFull {
		c.queue.push(link)
	}
	return nil
}

// isNoPage knows the files that pages link to most, which are not worth a request.
func isNoPage(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg", ".ico", ".tif", ".tiff", ".bmp",
		".mp3", ".mp4", ".m4a", ".mov", ".avi", ".webm", ".wav", ".ogg",
		".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".epub", ".csv", ".ics", ".vcf",
		".zip", ".gz", ".tgz", ".tar", ".rar", ".7z", ".exe", ".msi", ".dmg", ".iso", ".apk":
		return true
	}
	return false
}
