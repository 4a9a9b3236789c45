package from

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

const (
	skippedHost   input.Skip = "URLs of another host than their sitemap's"
	skippedRepeat input.Skip = "sitemaps that were named again"
)

const (
	// maxNesting is how many indexes may lie above a sitemap. The protocol has one, and some sites have more.
	maxNesting = 4
	// maxOtherHosts is how many other sites are asked whether a sitemap is theirs.
	maxOtherHosts = 16
)

var (
	errNoLocation = errors.New("the entry has no URL")
	errNesting    = fmt.Errorf("indexes are nested more than %d deep", maxNesting)
	errSitemaps   = fmt.Errorf("the indexes name more than %d sitemaps", sitemap.MaxEntries)
)

// A sitemapReading is the reading of the sitemaps that one of the user's names leads to.
type sitemapReading struct {
	*Lists
	*access // nil for a saved sitemap, until its first URL
	yield   func(*input.Page) bool

	isForSite bool      // the user named a site, so only that site's pages are wanted
	start     *document // the page by which the user named it, if that was downloaded

	seen       map[string]bool // the URLs of sitemaps
	otherHosts map[string]bool // the hosts that were asked about a sitemap
	sitemaps   int             // that were asked for
	offered    int             // pages of the site that were named, before --include, --exclude and robots.txt
}

// A trail is the sitemap that is being read, and the indexes that led to it.
type trail struct {
	documents []*document // each was named by the one before it
	site      crawl.Site  // whose URLs they may name
}

func (l *Lists) newSitemapReading(a *access, yield func(*input.Page) bool) *sitemapReading {
	return &sitemapReading{Lists: l, access: a, yield: yield, seen: map[string]bool{}, otherHosts: map[string]bool{}}
}

// read yields the pages of a sitemap that was reached by a trail.
func (s *sitemapReading) read(ctx context.Context, d *document, t trail) bool {
	s.seen[fetch.Redact(d.name)] = true
	s.seen[d.finalURL] = true
	t = s.extend(t, d)
	admitted := map[string]bool{} // by host
	for entry, err := range sitemap.Entries(d.text, d.finalURL) {
		d.taken.Add(1)
		if err != nil {
			return s.yield(input.Unread(input.Label(d.name), err))
		}
		address, err := addressOf(entry)
		if err != nil {
			if !s.yield(d.failedAt(entry.Line, err)) {
				return false
			}
			continue
		}
		if s.access == nil {
			s.access = s.newAccess(entry.URL) // a saved sitemap is taken to be of the host that it names first
		}
		host := fetch.HostOf(address)
		if _, judged := admitted[host]; !judged {
			admitted[host] = s.admits(ctx, t, address, entry.Sitemap)
		}
		var more bool
		switch {
		case !admitted[host]:
			more = s.yield(listed(input.Failed(fetch.Redact(entry.URL), skippedHost)))
		case entry.Sitemap:
			more = s.readNamed(ctx, entry.URL, t)
		default:
			more = s.offer(ctx, entry.URL, address)
		}
		if !more {
			return false
		}
	}
	return true
}

func addressOf(entry sitemap.Entry) (*url.URL, error) {
	if entry.URL == "" {
		return nil, errNoLocation
	}
	address, err := fetch.Parse(entry.URL)
	if err != nil || !fetch.IsHTTP(entry.URL) || address.Host == "" {
		return nil, list.NotURL(entry.URL)
	}
	return address, nil
}

// extend adds a document to a trail. If the user named a sitemap and not a site, the sitemaps say what the site is:
// it has the hosts of the first, before and after its redirects, and those of any later one under the same domain.
func (s *sitemapReading) extend(t trail, d *document) trail {
	documents := append(slices.Clip(t.documents), d)
	address, err := fetch.Parse(d.name)
	isFirst := !slices.ContainsFunc(t.documents, (*document).isRemote)
	if s.isForSite || !d.isRemote() || err != nil {
		return trail{documents, t.site}
	}
	if isFirst || t.site.Owns(address) {
		t.site = t.site.With(d.name, d.finalURL)
	}
	return trail{documents, t.site}
}

// admits reports whether the last sitemap of a trail may name the pages, or the sitemaps, of a URL's host.
//
// https://www.sitemaps.org/protocol.html#sitemaps_cross_submits
func (s *sitemapReading) admits(ctx context.Context, t trail, address *url.URL, isSitemap bool) bool {
	last := t.documents[len(t.documents)-1]
	switch {
	case !last.isRemote(), t.site.Owns(address):
		return true
	case s.isForSite:
		return isSitemap // it may lie anywhere, since only the site's pages are taken from it
	case isSitemap:
		index, _ := fetch.Parse(last.finalURL) // it was fetched
		named := s.sitemapsOf(ctx, index)
		return t.hasAny(named) || crawl.Site{}.With(named...).Has(address)
	}
	host := fetch.HostOf(address)
	if len(s.otherHosts) == maxOtherHosts && !s.otherHosts[host] {
		return false
	}
	s.otherHosts[host] = true
	return t.hasAny(s.sitemapsOf(ctx, address))
}

// hasAny reports whether any of these URLs is that of a document of the trail.
func (t trail) hasAny(urls []string) bool {
	return slices.ContainsFunc(t.documents, func(d *document) bool { return slices.ContainsFunc(urls, d.isAt) })
}

// offer yields a page that a sitemap names, or why it is passed over.
func (s *sitemapReading) offer(ctx context.Context, link string, address *url.URL) bool {
	s.offered++
	if !s.given.Add(address) {
		return s.yield(input.Failed(fetch.Redact(link), crawl.SkippedRepeat))
	}
	if skip := s.Filter.Judge(address); skip != "" {
		return s.yield(input.Failed(fetch.Redact(link), skip))
	}
	isHere := s.start != nil && s.start.isReplyTo(address)
	// As a rule robots.txt is asked when the page is fetched, so that no host waits for another's. But a page that is
	// here is not fetched, and one that is disallowed must not count towards the limit.
	if isHere || s.MaxPages > 0 {
		if err := s.allow(ctx, address); err != nil {
			return s.yield(listed(input.Failed(fetch.Redact(link), err)))
		}
	}
	if !s.take() {
		return false
	}
	if isHere {
		return s.yield(s.pages.FoundReply(link, s.start.reply()))
	}
	return s.yield(s.pages.FoundPage(link))
}

// readNamed yields the pages of a sitemap that an index or a robots.txt names.
func (s *sitemapReading) readNamed(ctx context.Context, url string, t trail) bool {
	d, err := s.openSitemap(ctx, url, len(t.documents))
	if err != nil {
		return s.yield(input.Failed(fetch.Redact(url), err))
	}
	return s.readOpen(ctx, d, t)
}

// readOpen yields the pages of a sitemap that was downloaded, and closes it.
func (s *sitemapReading) readOpen(ctx context.Context, d *document, t trail) bool {
	defer d.close()
	s.begin(d.newEntryCount())
	defer s.end()
	return s.read(ctx, d, t)
}

func (s *sitemapReading) openSitemap(ctx context.Context, url string, nesting int) (*document, error) {
	switch {
	case s.seen[fetch.Redact(url)]:
		return nil, skippedRepeat
	case nesting > maxNesting:
		return nil, errNesting
	case s.sitemaps == sitemap.MaxEntries:
		return nil, errSitemaps
	}
	s.sitemaps++
	d, err := download(ctx, s.client, url, namedSitemap)
	if err == nil && s.seen[d.finalURL] {
		d.close()
		return nil, skippedRepeat
	}
	return d, err
}

// listed gives a page a row of a table, even if it is skipped.
func listed(p *input.Page) *input.Page {
	p.Listed = true
	return p
}
