package crawl

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/text/robotstag"
)

// A visit is the fetching of one page and the reading of its links.
type visit struct {
	address *url.URL
	isStart bool
	isFirst chan struct{} // closed when all earlier visits have been finished
	ended   chan struct{}

	// These are complete once it has ended.
	page     *input.Page
	final    *url.URL // after redirects, if that is a page
	err      error
	links    []string
	linksErr error
}

// begin starts the visit of a URL that is known to parse. Its reply may be here already.
func (c *Crawl) begin(ctx context.Context, link string, reply *http.Response) *visit {
	v := &visit{isFirst: make(chan struct{}), ended: make(chan struct{})}
	v.address, _ = fetch.Parse(link)
	c.visits = append(c.visits, v)

	options := c.Options
	options.Client = c.Client.Derive()
	options.Client.Allow = func(ctx context.Context, hop *url.URL) error { return c.allowHop(ctx, v, hop) }
	pages := input.Open(ctx, nil, options)
	go func() {
		defer close(v.ended)
		if reply != nil {
			v.page = pages.FoundReply(link, reply)
		} else {
			v.page = pages.FoundPage(link)
		}
		c.read(ctx, v)
	}()
	return v
}

// allowHop decides whether a visit follows a redirect.
func (c *Crawl) allowHop(ctx context.Context, v *visit, hop *url.URL) error {
	if KeyOf(hop) == KeyOf(v.address) {
		return c.allow(ctx, hop)
	}
	if !c.Site.Has(hop) {
		return skippedOffSite
	}
	if c.Filter.Judge(hop) == SkippedExcluded {
		return SkippedExcluded
	}
	// Whether the target is known depends on the earlier visits. Waiting for them gives the same answer on every run.
	select {
	case <-v.isFirst:
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.Known.Has(hop) {
		return skippedRedirect
	}
	return c.allow(ctx, hop)
}

func (c *Crawl) read(ctx context.Context, v *visit) {
	p := v.page
	var data []byte
	data, v.err = p.Load(ctx)
	p.Remote = "" // nothing is left to wait for
	v.final = v.address
	if v.err != nil {
		return
	}
	if final, err := fetch.Parse(p.Reply.URL); err == nil {
		v.final = final
	}
	if robotstag.NoFollow.InHeaders(p.Reply.Robots, c.Names) {
		return
	}
	source := &pipeline.Source{Bytes: data, Address: p.Reply.URL, Encoding: p.Encoding, XHTML: p.XHTML, Limits: c.Limits}
	links, err := linksOf(ctx, source, c.Names)
	if err != nil {
		v.linksErr = fmt.Errorf("its links cannot be read: %w", err)
	}
	v.links = links
}

// awaitFirst takes the first visit from those that are under way, once it has ended.
func (c *Crawl) awaitFirst() *visit {
	v := c.visits[0]
	c.visits[0] = nil
	c.visits = c.visits[1:]
	close(v.isFirst)
	<-v.ended
	return v
}

// abandonVisits waits for the visits of a crawl whose context has ended.
func (c *Crawl) abandonVisits() {
	for _, v := range c.visits {
		<-v.ended
		v.page.Release()
	}
}
