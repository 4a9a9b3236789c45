package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/itemgraph/itemgraph/internal/input/body"
)

// A Download is a long file over HTTP or from S3. When its connection is lost, it asks for the rest.
type Download struct {
	Size int64 // -1 if the server does not say

	ctx      context.Context
	client   *Client
	input    string
	body     io.ReadCloser
	offset   int64
	version  string // the file's ETag or date
	failures int    // since the last progress
	furthest int64
}

var errChanged = errors.New("the file changed on the server during the download")

// Open starts to download an http, https or s3 URL.
func (c *Client) Open(ctx context.Context, input string) (*Download, error) {
	d := &Download{ctx: context.WithValue(ctx, streamingKey{}, true), client: c, input: input}
	return d, d.request()
}

func (d *Download) request() (err error) {
	address, header := d.input, http.Header{"Accept-Encoding": {"identity"}}
	if IsS3(address) {
		if address, err = d.client.signedURL(d.ctx, address); err != nil {
			return err
		}
	}
	if d.offset > 0 {
		header.Set("Range", fmt.Sprintf("bytes=%d-", d.offset))
	}
	response, err := d.client.get(d.ctx, address, header)
	if err != nil {
		return err
	}
	if err := d.accept(response); err != nil {
		response.Body.Close()
		return err
	}
	return nil
}

func (d *Download) accept(response *http.Response) error {
	version := cmp.Or(response.Header.Get("ETag"), response.Header.Get("Last-Modified"))
	d.body = response.Body
	switch {
	case response.StatusCode/100 != 2:
		return &body.StatusError{Code: response.StatusCode}
	case d.furthest == 0:
		d.Size, d.version = response.ContentLength, version
	case version != d.version:
		return errChanged
	case response.StatusCode != http.StatusPartialContent:
		d.offset = 0 // the server ignores ranges, so Read passes over what it has had
	case !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", d.offset)):
		return errors.New("the server sent another range than the one asked for")
	}
	return nil
}

func (d *Download) Read(p []byte) (int, error) {
	for {
		n, err := d.body.Read(p)
		repeated := int(min(d.furthest-d.offset, int64(n)))
		if d.offset += int64(n); n > repeated {
			d.furthest, d.failures = d.offset, 0
			return copy(p, p[repeated:n]), nil // an error comes again on the next read
		}
		if err = d.resumeAfter(err); err != nil {
			return 0, err
		}
	}
}

// resumeAfter reconnects if err is a lost connection. It returns nil if reading can go on.
func (d *Download) resumeAfter(err error) error {
	if err == nil || err == io.EOF && d.offset >= max(d.Size, d.furthest) {
		return err
	}
	if d.failures >= d.client.Retries || d.ctx.Err() != nil {
		return fmt.Errorf("the download broke off at byte %d: %w", d.furthest, err)
	}
	d.body.Close()
	if d.failures++; d.failures > 1 {
		select {
		case <-time.After(retryablehttp.DefaultBackoff(firstBackoff, maxBackoff, d.failures-2, nil)):
		case <-d.ctx.Done():
		}
	}
	d.offset = d.furthest
	return d.request()
}

// Close ends the download.
func (d *Download) Close() error { return d.body.Close() }
