package from

import (
	"context"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/robots"
)

const skippedByRobots input.Skip = "pages that robots.txt disallows"

// An access is the clients for all that is found through one of the user's URLs. They send the user's headers to that
// URL's host alone.
type access struct {
	client *fetch.Client // for sitemaps
	robots *robots.Cache
	pages  *input.Inputs // whose client obeys robots.txt
}

func (l *Lists) newAccess(namedBy string) *access {
	a := &access{client: l.Client.For(namedBy)}
	a.robots = &robots.Cache{Client: a.client}
	forPages := a.client.Derive()
	if !l.IgnoreRobots {
		forPages.Allow = func(ctx context.Context, address *url.URL) error { return l.obey(ctx, a.robots, address) }
	}
	a.pages = l.inputsWith(forPages)
	return a
}

// obey returns why robots.txt keeps a URL from being fetched, and otherwise sets the pace that it asks for.
func (l *Lists) obey(ctx context.Context, cache *robots.Cache, address *url.URL) error {
	file, err := cache.File(ctx, address)
	if err != nil {
		return err
	}
	if gate := l.Client.Gate; gate != nil && file.Delay > 0 && !l.HasDelay {
		if host := fetch.HostOf(address); gate.Space(host, file.Delay) {
			l.note(input.NoteCrawlDelay,
				"%s: one request every %v, as the Crawl-delay of its robots.txt asks; --delay overrides that", host, file.Delay)
		}
	}
	if !file.Allow(address) {
		return skippedByRobots
	}
	return nil
}

// allow returns why a page may not be fetched.
func (a *access) allow(ctx context.Context, address *url.URL) error {
	if a.pages.Client.Allow == nil {
		return nil
	}
	return a.pages.Client.Allow(ctx, address)
}

// sitemapsOf returns the sitemaps that the robots.txt of a URL's host names, if it can be read.
func (a *access) sitemapsOf(ctx context.Context, address *url.URL) []string {
	file, _ := a.robots.File(ctx, address)
	return file.Sitemaps
}
