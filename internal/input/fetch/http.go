// Package fetch reads pages and archives over HTTP, and reads and writes objects in S3.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/itemgraph/itemgraph/internal/input/body"
)

// A Client fetches with retries. Set its fields before the first use.
type Client struct {
	Timeout   time.Duration // for one attempt at a page; for an archive, the longest silence
	Retries   int
	UserAgent string
	Header    http.Header       // sent only to the host that was asked for
	Transport http.RoundTripper // nil for one that honours the proxy variables

	once   sync.Once
	client *retryablehttp.Client
	s3     s3Clients
}

const (
	maxRedirects = 10
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 30 * time.Second
	// A server that asks for a longer wait than this gets its status reported instead.
	maxRetryAfter = 5 * time.Minute
)

// IsHTTP reports whether an input is an http or https URL.
func IsHTTP(input string) bool {
	scheme, _, found := strings.Cut(input, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Redact removes the user name and password from an input, for messages and results.
func Redact(input string) string {
	if !IsHTTP(input) {
		return input
	}
	scheme, rest, _ := strings.Cut(input, "://")
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}

func (c *Client) http() *retryablehttp.Client {
	c.once.Do(func() {
		c.client = retryablehttp.NewClient()
		c.client.Logger, c.client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
		c.client.RetryMax, c.client.RetryWaitMin, c.client.RetryWaitMax = c.Retries, firstBackoff, maxBackoff
		c.client.CheckRetry = shouldRetry
		c.client.HTTPClient.CheckRedirect = c.redirect
		if c.Transport != nil {
			c.client.HTTPClient.Transport = c.Transport
		}
		c.client.HTTPClient.Transport = timeoutTransport{c.client.HTTPClient.Transport, c.Timeout}
	})
	return c.client
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if errors.Is(err, errRedirects) || response != nil && retryablehttp.DefaultBackoff(0, 0, 0, response) > maxRetryAfter {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

var errRedirects = fmt.Errorf("more than %d redirects", maxRedirects)

// redirect keeps the user's headers, which may hold keys, from going to another site.
func (c *Client) redirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return errRedirects
	}
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme && next.URL.Scheme != "https" {
		for name := range c.Header {
			if name != "User-Agent" && !strings.HasPrefix(name, "Accept") {
				next.Header.Del(name)
			}
		}
	}
	return nil
}

// Page requests a web page. The time-out covers the reading of its body.
func (c *Client) Page(ctx context.Context, address string) (*http.Response, error) {
	return c.get(ctx, address, http.Header{
		"Accept":          {"text/html,application/xhtml+xml;q=0.9,*/*;q=0.1"},
		"Accept-Encoding": {body.Codings},
	})
}

func (c *Client) get(ctx context.Context, address string, header http.Header) (*http.Response, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	request.Header = header
	header.Set("User-Agent", c.UserAgent)
	for name, values := range c.Header {
		header[name] = values
	}
	if host := header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := c.http().Do(request)
	if err != nil {
		return nil, withoutURL(err)
	}
	return response, nil
}

// withoutURL drops the address from an error. The caller names the input, without its password.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
