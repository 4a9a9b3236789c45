package robots

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

const (
	maxSize  = 512 << 10 // the RFC asks for at least 500 KiB
	maxAge   = 24 * time.Hour
	maxSites = 1024
)

// A Cache fetches each site's robots.txt once. It may be used from many goroutines.
type Cache struct {
	Client *fetch.Client

	mutex sync.Mutex
	sites map[string]*site // by the URL of the robots.txt
}

type site struct {
	asked time.Time
	file  func() (File, error)
}

// File returns the robots.txt that applies to a URL. If the site cannot say, nothing may be fetched from it.
func (c *Cache) File(ctx context.Context, address *url.URL) (File, error) {
	file, err := c.site(ctx, address.Scheme+"://"+fetch.HostOf(address)+"/robots.txt").file()
	if err != nil {
		return File{}, fmt.Errorf("not fetched, since the site's robots.txt cannot be read: %w", err)
	}
	return file, nil
}

func (c *Cache) site(ctx context.Context, location string) *site {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s := c.sites[location]; s != nil && time.Since(s.asked) < maxAge {
		return s
	}
	if c.sites == nil || len(c.sites) >= maxSites {
		c.sites = map[string]*site{}
	}
	s := &site{asked: time.Now(), file: sync.OnceValues(func() (File, error) { return c.fetch(ctx, location) })}
	c.sites[location] = s
	return s
}

func (c *Cache) fetch(ctx context.Context, location string) (File, error) {
	var text []byte
	var final *url.URL
	request := fetch.Request{URL: location, Header: http.Header{"Accept-Encoding": {"identity"}}}
	err := c.Client.Read(ctx, request, func(response *http.Response) (err error) {
		switch status := response.StatusCode; {
		case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
			return &unpack.StatusError{Code: status}
		case status >= http.StatusMultipleChoices:
			text = nil // the site has no such file
			return nil
		}
		final = response.Request.URL
		text, err = io.ReadAll(io.LimitReader(compress.NewReader(response.Body), maxSize))
		return err
	})
	if err != nil && !errors.Is(err, fetch.ErrRedirects) {
		return File{}, err
	}
	if len(text) == maxSize {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1] // half a rule would be another rule
	}
	file := Parse(string(text), Tokens(c.Client)...)
	file.Sitemaps = absolute(final, file.Sitemaps)
	return file, nil
}

// absolute returns the http and https URLs that references lead to, each once. They should be whole, but many lack
// their scheme or their host.
func absolute(base *url.URL, references []string) (urls []string) {
	seen := map[string]bool{}
	for _, reference := range references {
		if strings.Contains(reference, "/") && list.StartsWithHost(reference) {
			reference = "//" + reference
		}
		if relative, err := url.Parse(reference); err == nil && !relative.IsAbs() && reference != "" {
			reference = fetch.Redact(base.ResolveReference(relative).String())
		}
		if fetch.IsHTTP(reference) && !seen[reference] {
			seen[reference] = true
			urls = append(urls, reference)
		}
	}
	return urls
}
