package from

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/robots"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

const (
	skippedHost     input.Skip = "URLs of another host than their sitemap's"
	skippedRepeat   input.Skip = "sitemaps that were named again"
	skippedByRobots input.Skip = "pages that robots.txt disallows"
)

// maxNesting is how many indexes may lie above a sitemap. The protocol has one, and some sites have more.
const maxNesting = 4

var (
	errNoLocation = errors.New("the entry has no URL")
	errNesting    = fmt.Errorf("indexes are nested more than %d deep", maxNesting)
	errSitemaps   = fmt.Errorf("the indexes name more than %d sitemaps", sitemap.MaxEntries)
)

// A crawl is the reading of one sitemap that the user named, and of those that it leads to.
type crawl struct {
	*Lists
	yield func(*input.Page) bool

	seen     map[string]bool // the URLs of sitemaps
	sitemaps int             // that were asked for

	client *fetch.Client // for sitemaps
	pages  *input.Inputs
}

func (c *crawl) run(ctx context.Context, d *document) bool {
	if fetch.IsHTTP(d.finalURL) {
		c.trust(d.name)
	}
	return c.read(ctx, d, 0)
}

// trust sets up the clients, given the one URL whose host may have the user's headers.
func (c *crawl) trust(namedBy string) {
	c.client = c.Client.For(namedBy)
	forPages := c.client.Derive()
	if !c.IgnoreRobots {
		rules := &robots.Cache{Client: c.client}
		forPages.Allow = func(ctx context.Context, address *url.URL) error {
			allowed, err := rules.Allow(ctx, address)
			if err == nil && !allowed {
				return skippedByRobots
			}
			return err
		}
	}
	c.pages = c.inputsWith(forPages)
}

func (c *crawl) read(ctx context.Context, d *document, nesting int) bool {
	c.seen[fetch.Redact(d.name)] = true
	c.seen[d.finalURL] = true
	hosts := [2]string{fetch.Host(d.name), fetch.Host(d.finalURL)}
	for entry, err := range sitemap.Entries(d.text) {
		d.taken.Add(1)
		if err != nil {
			return c.yield(input.Failed(input.Label(d.name), err))
		}
		host := fetch.Host(entry.URL)
		var more bool
		switch {
		case entry.URL == "":
			more = c.yield(d.failedAt(entry.Line, errNoLocation))
		case !fetch.IsHTTP(entry.URL) || host == "":
			more = c.yield(d.failedAt(entry.Line, list.NotURL(entry.URL)))
		case fetch.IsHTTP(d.finalURL) && host != hosts[0] && host != hosts[1]:
			p := input.Failed(fetch.Redact(entry.URL), skippedHost)
			p.Listed = true
			more = c.yield(p)
		default:
			more = c.follow(ctx, entry, nesting)
		}
		if !more {
			return false
		}
	}
	return true
}

func (c *crawl) follow(ctx context.Context, entry sitemap.Entry, nesting int) bool {
	if c.client == nil {
		c.trust(entry.URL) // a saved sitemap is taken to be of the host that it names first
	}
	if !entry.Sitemap {
		return c.yield(c.pages.FoundPage(entry.URL))
	}
	d, err := c.openSitemap(ctx, entry.URL, nesting)
	if err != nil {
		return c.yield(input.Failed(fetch.Redact(entry.URL), err))
	}
	defer d.close()
	d.isSitemap = true
	c.begin(d)
	defer c.end()
	return c.read(ctx, d, nesting+1)
}

func (c *crawl) openSitemap(ctx context.Context, url string, nesting int) (*document, error) {
	name := fetch.Redact(url)
	switch {
	case c.seen[name]:
		return nil, skippedRepeat
	case nesting == maxNesting:
		return nil, errNesting
	case c.sitemaps == sitemap.MaxEntries:
		return nil, errSitemaps
	}
	c.sitemaps++
	d, err := download(ctx, c.client, url, true)
	if err == nil && c.seen[d.finalURL] {
		d.close()
		return nil, skippedRepeat
	}
	return d, err
}
