package s3

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
)

// A Client stores, lists and removes objects. Large ones are read as any other download is.
type Client struct {
	// Send is an HTTP client over a [Transport], which tries again when that may help.
	Send     func(context.Context, Request) (*http.Response, error)
	PartSize int64 // of an upload; 0 for the default
}

// A Request is one call to the service.
type Request struct {
	Method   string
	Location string
	Query    url.Values
	Header   http.Header
	Body     *io.SectionReader
}

// do returns the header and body of a reply that is a success.
func (c *Client) do(ctx context.Context, request Request) (http.Header, []byte, error) {
	response, err := c.Send(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode/100 != 2 {
		return nil, nil, NewError(response, data)
	}
	return response.Header, data, err
}

// Get returns a small object, or an error that is [fs.ErrNotExist].
func (c *Client) Get(ctx context.Context, location string) ([]byte, error) {
	_, data, err := c.do(ctx, Request{Method: http.MethodGet, Location: location})
	return data, err
}

// Exists reports whether there is an object at a location.
func (c *Client) Exists(ctx context.Context, location string) (bool, error) {
	_, _, err := c.do(ctx, Request{Method: http.MethodHead, Location: location})
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// Remove deletes an object, if there is one.
func (c *Client) Remove(ctx context.Context, location string) error {
	_, _, err := c.do(ctx, Request{Method: http.MethodDelete, Location: location})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// List returns the locations that start with a prefix and have no slash after it.
func (c *Client) List(ctx context.Context, prefix string) (locations []string, err error) {
	bucket, key := split(prefix)
	root := Scheme + "://" + bucket + "/"
	query := url.Values{"list-type": {"2"}, "prefix": {key}, "delimiter": {"/"}}
	for {
		_, data, err := c.do(ctx, Request{Method: http.MethodGet, Location: root, Query: query})
		if err != nil {
			return nil, err
		}
		var page struct {
			Keys                  []string `xml:"Contents>Key"`
			NextContinuationToken string
		}
		if err := xml.Unmarshal(data, &page); err != nil {
			return nil, err
		}
		for _, key := range page.Keys {
			locations = append(locations, root+key)
		}
		if page.NextContinuationToken == "" {
			return locations, nil
		}
		query.Set("continuation-token", page.NextContinuationToken)
	}
}

// lookAtOutput returns the start of what an upload would replace, if that may be read. It also finds, before any
// work is done for it, why an object could never be stored: a bad location, bad credentials or a missing bucket.
func (c *Client) lookAtOutput(ctx context.Context, location string) ([]byte, error) {
	if bucket, key := split(location); bucket == "" || key == "" || strings.HasSuffix(key, "/") {
		return nil, errors.New("an object needs a name of the form s3://BUCKET/KEY")
	}
	start := http.Header{"Range": {"bytes=0-262143"}} // which covers the first block of a compressed file
	_, data, err := c.do(ctx, Request{Method: http.MethodGet, Location: location, Header: start})
	if refusal, ok := errors.AsType[*Error](err); ok {
		// The last is that of an empty object.
		if refusal.Code == "NoSuchKey" || refusal.Code == "AccessDenied" || refusal.Code == "InvalidObjectState" ||
			refusal.Status == http.StatusRequestedRangeNotSatisfiable {
			return nil, nil
		}
	}
	return data, err
}
