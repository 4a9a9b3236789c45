package from

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/robots"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// DefaultMaxPages ends the following of a site that makes URLs without end, if the user set no limit.
const DefaultMaxPages = 10_000

// A siteReading is the finding of the pages of a site that the user named.
type siteReading struct {
	*sitemapReading
	label    string
	address  *url.URL // of the page to start from
	startErr error    // why that page could not be downloaded
	site     crawl.Site
}

// sitePages yields the pages of a site: by its sitemaps if they give any, and otherwise by its links.
func (l *Lists) sitePages(ctx context.Context, o *origin, yield func(*input.Page) bool) bool {
	s := &siteReading{
		sitemapReading: l.newSitemapReading(o.access, yield),
		label:          input.Label(o.name),
		address:        o.address,
		startErr:       o.err,
		site:           crawl.Site{}.With(o.name),
	}
	s.isForSite = true
	s.start = o.doc
	home := o.address
	if o.doc != nil {
		s.site = s.site.With(o.doc.finalURL)
		home, _ = fetch.Parse(o.doc.finalURL) // it was fetched
	}
	if o.address.RequestURI() == "/" {
		l.homes = l.homes.With(o.name, home.String())
	}
	// Without its rules nothing of a site may be fetched. Asking for them also sets the pace.
	if err := s.allow(ctx, home); err != nil && err != skippedByRobots {
		return yield(input.Failed(s.label, err))
	}
	if l.Follow {
		l.say("%s: following its links", s.label)
		return s.followLinks(ctx)
	}
	hasSitemap, more := s.readSitemaps(ctx, home)
	switch {
	case !more || s.offered > 0:
		return more
	case hasSitemap:
		l.say("%s: its sitemaps gave none of its pages, so following its links", s.label)
	default:
		l.say("%s: it has no sitemap, so following its links", s.label)
	}
	return s.followLinks(ctx)
}

func (s *siteReading) readSitemaps(ctx context.Context, home *url.URL) (hasSitemap, more bool) {
	named := s.sitemapsOf(ctx, home)
	switch len(named) {
	case 0:
		return s.readUsualSitemap(ctx, home)
	case 1:
		s.say("%s: reading the sitemap that its robots.txt names, %s", s.label, fetch.Redact(named[0]))
	default:
		s.say("%s: reading the %d sitemaps that its robots.txt names", s.label, len(named))
	}
	index := &entryCount{count: func() int64 { return int64(len(named)) }}
	s.begin(index)
	defer s.end()
	for _, url := range named {
		index.taken.Add(1)
		if !s.readNamed(ctx, url, trail{site: s.site}) {
			return true, false
		}
	}
	if s.offered == 0 && !s.seen[usualSitemap(home)] {
		_, more = s.readUsualSitemap(ctx, home)
		return true, more
	}
	return true, true
}

func usualSitemap(home *url.URL) string { return home.Scheme + "://" + home.Host + "/sitemap.xml" }

// readUsualSitemap reads /sitemap.xml. A site need not have one, and many answer for it with a page.
func (s *siteReading) readUsualSitemap(ctx context.Context, home *url.URL) (hasSitemap, more bool) {
	url := usualSitemap(home)
	d, err := s.openSitemap(ctx, url, 0)
	status, _ := errors.AsType[*unpack.StatusError](err)
	isAbsent := status != nil && status.Code < http.StatusInternalServerError && status.Code != http.StatusTooManyRequests
	switch {
	case isAbsent, err == skippedRepeat, errors.Is(err, fetch.ErrRedirects):
		return false, true
	case err != nil:
		return true, s.yield(input.Failed(url, err))
	case !sitemap.HasRoot(d.reread()) && !d.startsWithURL():
		d.close()
		return false, true
	}
	s.say("%s: reading %s", s.label, url)
	return true, s.readOpen(ctx, d, trail{site: s.site})
}

func (s *siteReading) followLinks(ctx context.Context) bool {
	if s.startErr != nil {
		return s.yield(listed(input.Failed(s.label, s.startErr)))
	}
	c := &crawl.Crawl{
		Options: s.pages.Options, Site: s.site, Filter: s.Filter, Names: robots.Tokens(s.client),
		Known: s.known, Given: s.given, Take: s.take,
	}
	asked := 0
	if !s.HasMaxPages {
		c.Take = func() bool {
			asked++
			return asked <= DefaultMaxPages
		}
	}

	s.begin(new(entryCount))
	defer s.end()
	more := c.Run(ctx, s.address, s.start.reply(), s.yield)
	if more && asked > DefaultMaxPages {
		s.note(input.NoteMaxPages,
			"%s: stopped after %d pages, since a calendar or a filter can make links without end; "+
				"leave those out with --exclude, or raise --max-pages", s.label, DefaultMaxPages)
	}
	return more && !s.isFull
}
