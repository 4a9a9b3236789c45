// Package fetch reads pages, byte ranges and long files over HTTP and from S3.
//
// A fetch is all that it takes to get one URL. It has a hop for the URL and one for each redirect, and each hop has
// as many attempts as its host's [gate.Gate] allows. Cookies last for one fetch.
package fetch

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A Client fetches with retries. Set its fields before the first use.
type Client struct {
	Timeout   time.Duration // for one attempt at a page; for a long file, the longest silence
	Stall     time.Duration // if set, the longest silence within a page's body
	Retries   int
	UserAgent string
	Header    http.Header       // sent only to the host that the user named
	Gate      *gate.Gate        // nil to pace each fetch by itself
	Transport http.RoundTripper // nil for one that honours the proxy variables
	S3        http.RoundTripper // answers for s3 URLs; nil to refuse them
	Cache     Cache             // or nil

	// NamedBy is the URL that the user gave, if the client is for the URLs that were found through it. The user's
	// headers and password are then for that URL's host alone.
	NamedBy string
	// Allow, if set, is asked before each hop. Its error ends the fetch.
	Allow func(context.Context, *url.URL) error

	parent    *Client // whose connections it shares
	once      sync.Once
	transport http.RoundTripper
}

// Derive returns a client that starts with the same fields, and shares the connections.
func (c *Client) Derive() *Client {
	return &Client{
		Timeout: c.Timeout, Stall: c.Stall, Retries: c.Retries, UserAgent: c.UserAgent, Header: c.Header,
		Gate: c.Gate, S3: c.S3, Cache: c.Cache, NamedBy: c.NamedBy, Allow: c.Allow, parent: c,
	}
}

// A Request says what to fetch.
type Request struct {
	URL    string
	Method string // GET if empty
	Header http.Header
	// Postpone makes a refusal a [gate.PostponedError] at once, where a patient gate would go on trying.
	Postpone bool
	// Cacheable lets the client's cache keep the reply.
	Cacheable bool
}

// AcceptPage is the Accept header of a request for a page.
const AcceptPage = "text/html,application/xhtml+xml;q=0.9,*/*;q=0.1"

// ReadPage requests a web page and calls read with the reply, whatever its status. If the body is cut or stalls, the
// page is requested again, so read must start afresh each time. The time-out covers the reading.
func (c *Client) ReadPage(ctx context.Context, request Request, read func(*http.Response) error) error {
	request.Cacheable = true
	request.Header = http.Header{
		"Accept":          {AcceptPage},
		"Accept-Encoding": {compress.Accept},
	}
	return c.Read(ctx, request, read)
}

// Read is [Client.ReadPage] for any short file. It adds no Accept headers.
func (c *Client) Read(ctx context.Context, request Request, read func(*http.Response) error) error {
	_, err := c.newFetch(request, read).run(ctx)
	return err
}

// Do sends a request that may take long, so that only silence is timed. It returns the last reply, whatever its
// status. The caller closes the body, and has a turn at the host until then.
func (c *Client) Do(ctx context.Context, request Request) (*http.Response, error) {
	return c.newFetch(request, nil).run(ctx)
}

func (c *Client) roundTripper() http.RoundTripper {
	if c.parent != nil {
		return c.parent.roundTripper()
	}
	c.once.Do(func() {
		c.transport = c.Transport
		if c.transport == nil {
			c.transport = newTransport()
		}
	})
	return c.transport
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // callers undo it, within their limits
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    64,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 256 << 10,
	}
}
