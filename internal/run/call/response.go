package call

import (
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/limit"
)

// A Response says how the caller received a page. The body has no content coding any more.
type Response struct {
	URL         string `json:"url"` // after redirects
	Status      int    `json:"status"`
	ContentType string `json:"content_type"`
}

// source describes the body, or refuses a response that cannot be a page.
func (r *Response) source(limits limit.Set) (unpack.Source, error) {
	received := &http.Response{StatusCode: r.Status, Header: http.Header{"Content-Type": {r.ContentType}}}
	if address, err := url.Parse(r.URL); err == nil {
		received.Request = &http.Request{URL: address}
	}
	source, err := unpack.CheckResponse(received, limits)
	// Clients fetch addresses that net/url refuses, such as those with a bare %.
	if source.Address == "" && options.CheckBase(r.URL) == nil {
		source.Address = weburl.Redact(r.URL)
	}
	return source, err
}
