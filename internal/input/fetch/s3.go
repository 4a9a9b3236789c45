package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// This file is all that the package knows of S3. Package s3 does the rest, so only its importers link AWS's SDK.

const s3Scheme = "s3"

// Is reports whether an input is on another machine.
func Is(input string) bool { return IsHTTP(input) || IsS3(input) }

// IsS3 reports whether an input or output is s3://BUCKET/KEY.
func IsS3(location string) bool { return strings.HasPrefix(location, s3Scheme+"://") }

// SplitS3 returns the parts of a location in S3. Nothing in it is escaped, so a key may hold any character.
func SplitS3(location string) (bucket, key string) {
	bucket, key, _ = strings.Cut(strings.TrimPrefix(location, s3Scheme+"://"), "/")
	return bucket, key
}

func s3Address(location string) *url.URL {
	bucket, key := SplitS3(location)
	return &url.URL{Scheme: s3Scheme, Host: bucket, Path: "/" + key}
}

type noS3Error struct{}

func (noS3Error) Error() string { return "s3:// URLs cannot be read here" }
func (noS3Error) Final()        {}

// send makes one request, to the web or to S3.
func (c *Client) send(request *http.Request) (*http.Response, error) {
	switch {
	case request.URL.Scheme != s3Scheme:
		return c.roundTripper().RoundTrip(request)
	case c.S3 == nil:
		return nil, noS3Error{}
	}
	return c.S3.RoundTrip(request)
}

// Repeat paces and repeats a call to a bucket, as the client does its own requests.
// The call gives a reply that is not a success as an [unpack.StatusError].
func (c *Client) Repeat(ctx context.Context, bucket string, call func() error) error {
	return cmp.Or(c.Gate, new(gate.Gate)).Do(ctx, bucket, c.Retries, func() error {
		err := call()
		status, answered := errors.AsType[*unpack.StatusError](err)
		switch {
		case err == nil:
			return nil
		case !answered:
			return lostUnlessFinal(err)
		case causeOf(status.Code) == 0:
			return err
		}
		return &gate.Failure{Cause: causeOf(status.Code), Err: err}
	})
}

// SendTimed makes one request over another transport, and ends it after the client's longest silence.
func (c *Client) SendTimed(transport http.RoundTripper, request *http.Request) (*http.Response, error) {
	watch := c.newWatch(request.Context(), true)
	request = request.WithContext(watch.ctx)
	if body := request.Body; body != nil && body != http.NoBody {
		request.Body = struct {
			io.Reader
			io.Closer
		}{watch.send(body), body}
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		defer watch.stop()
		return nil, watch.explain(err)
	}
	response.Body = watch.receive(response.Body)
	return response, nil
}
