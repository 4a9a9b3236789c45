package fetch

import (
	"context"
	"net/http"

	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// Is reports whether an input is on another machine.
func Is(input string) bool { return IsHTTP(input) || s3.Is(input) }

// S3 returns a client for objects, whose requests are paced and repeated as all others are.
func (c *Client) S3() *s3.Client {
	return &s3.Client{Send: func(ctx context.Context, r s3.Request) (*http.Response, error) {
		request := Request{URL: r.Location, Method: r.Method, Header: r.Header, Body: r.Body, objectQuery: r.Query}
		return c.Do(ctx, request)
	}}
}
