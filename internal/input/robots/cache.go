package robots

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

const (
	ownToken = "itemgraph"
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
	rules func() (Rules, error)
}

// Allow reports whether a URL may be fetched. If the site cannot say, nothing may be, and the error tells why.
func (c *Cache) Allow(ctx context.Context, address *url.URL) (bool, error) {
	rules, err := c.site(ctx, address.Scheme+"://"+fetch.HostOf(address)+"/robots.txt").rules()
	if err != nil {
		return false, fmt.Errorf("not fetched, since the site's robots.txt cannot be read: %w", err)
	}
	return rules.Allow(address), nil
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
	s := &site{asked: time.Now(), rules: sync.OnceValues(func() (Rules, error) { return c.fetch(ctx, location) })}
	c.sites[location] = s
	return s
}

func (c *Cache) fetch(ctx context.Context, location string) (Rules, error) {
	var text []byte
	request := fetch.Request{URL: location, Header: http.Header{"Accept-Encoding": {"identity"}}}
	err := c.Client.Read(ctx, request, func(response *http.Response) (err error) {
		switch status := response.StatusCode; {
		case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
			return &unpack.StatusError{Code: status}
		case status >= http.StatusMultipleChoices:
			text = nil // the site has no such file
			return nil
		}
		text, err = io.ReadAll(io.LimitReader(compress.NewReader(response.Body), maxSize))
		return err
	})
	if err != nil && !errors.Is(err, fetch.ErrRedirects) {
		return nil, err
	}
	if len(text) == maxSize {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1] // half a rule would be another rule
	}
	userAgent := cmp.Or(c.Client.Header.Get("User-Agent"), c.Client.UserAgent)
	return Parse(string(text), ProductToken(userAgent), ownToken), nil
}
