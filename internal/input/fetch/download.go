package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A Download is a long file over HTTP or from S3. When its connection is lost, it asks for the rest.
type Download struct {
	Size    int64       // -1 if the server does not say
	Version string      // the file's ETag or date
	URL     string      // after redirects, with no password
	Header  http.Header // of the first reply

	ctx      context.Context
	client   *Client
	request  Request
	body     io.ReadCloser
	offset   int64  // of the body's next byte
	furthest int64  // the bytes that were passed on
	tail     []byte // the last of those, if the file has no version that is sure to change with it
	failures int    // since the last progress
	err      error  // that ended the download
}

var errChanged = errors.New("the file changed on the server during the download")

// Open starts to download an http, https or s3 URL.
func (c *Client) Open(ctx context.Context, input string) (*Download, error) {
	return c.Download(ctx, Request{URL: input})
}

// Download is [Client.Open] for a request. Its headers, such as If-None-Match, are sent only for the file's start.
func (c *Client) Download(ctx context.Context, request Request) (*Download, error) {
	d := &Download{ctx: ctx, client: c, request: request}
	if err := d.connect(); err != nil {
		return nil, err
	}
	d.request.Header = nil
	d.request.Postpone = false // what has been read would be lost
	return d, nil
}

func (d *Download) connect() error {
	request := d.request
	request.Header = http.Header{"Accept-Encoding": {"identity"}}
	maps.Copy(request.Header, d.request.Header)
	if d.offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", d.offset))
	}
	response, err := d.client.Do(d.ctx, request)
	if err != nil {
		return err
	}
	if err := d.accept(response); err != nil {
		response.Body.Close()
		return err
	}
	d.body = response.Body
	return nil
}

func (d *Download) accept(response *http.Response) error {
	version := cmp.Or(response.Header.Get("ETag"), response.Header.Get("Last-Modified"))
	switch {
	case !succeeded(response):
		return statusError(response)
	case d.furthest == 0:
		d.Size = response.ContentLength
		d.Version = version
		d.URL = Redact(response.Request.URL.String())
		d.Header = response.Header
	case version != d.Version:
		return errChanged
	case response.StatusCode == http.StatusPartialContent:
		_, total, _ := strings.Cut(response.Header.Get("Content-Range"), "/")
		if size, err := strconv.ParseInt(total, 10, 64); err == nil && d.Size >= 0 && size != d.Size {
			return errChanged
		}
		return checkStart(response, d.offset)
	case d.Size >= 0 && response.ContentLength >= 0 && response.ContentLength != d.Size:
		return errChanged
	default:
		d.offset = 0 // the server ignores ranges, so Read passes over what it has had
	}
	return nil
}

func (d *Download) Read(p []byte) (int, error) {
	for d.err == nil && len(p) > 0 {
		n, err := d.body.Read(p)
		repeated := int(min(d.furthest-d.offset, int64(n)))
		if !d.matchesTail(p[:repeated]) {
			d.err = errChanged
			break
		}
		d.offset += int64(n)
		if n > repeated {
			d.keepTail(p[repeated:n])
			d.furthest = d.offset
			d.failures = 0
			return copy(p, p[repeated:n]), nil // an error comes again on the next read
		}
		d.err = d.resumeAfter(err)
	}
	return 0, d.err
}

// tailSize is how much is downloaded twice, to see that a file with no strong ETag is still the same.
const tailSize = 256

func (d *Download) keepTail(passed []byte) {
	if strings.HasPrefix(d.Version, `"`) {
		return
	}
	d.tail = append(d.tail, passed[max(len(passed)-tailSize, 0):]...)
	d.tail = slices.Delete(d.tail, 0, max(len(d.tail)-tailSize, 0))
}

// matchesTail compares bytes that come again, from the body's offset on, with those that were kept.
func (d *Download) matchesTail(again []byte) bool {
	tailStart := d.furthest - int64(len(d.tail))
	before := min(max(tailStart-d.offset, 0), int64(len(again)))
	return bytes.HasPrefix(d.tail[min(max(d.offset-tailStart, 0), int64(len(d.tail))):], again[before:])
}

// resumeAfter reconnects if err is a lost connection. It returns nil if reading can go on.
func (d *Download) resumeAfter(err error) error {
	if err == nil {
		return nil
	}
	d.body.Close() // which ends the turn at the host
	if err == io.EOF {
		if d.offset >= max(d.Size, d.furthest) {
			return io.EOF
		}
		err = io.ErrUnexpectedEOF
	}
	if d.failures >= d.client.Retries || d.ctx.Err() != nil {
		return fmt.Errorf("the download broke off at byte %d: %w", d.furthest, err)
	}
	if d.failures > 0 {
		if err := gate.Backoff(d.ctx, d.failures-1); err != nil {
			return err
		}
	}
	d.failures++
	d.offset = d.furthest - int64(len(d.tail))
	return d.connect()
}

// Close ends the download.
func (d *Download) Close() error { return d.body.Close() }
