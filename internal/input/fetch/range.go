package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

var (
	errNoRanges   = errors.New("the server ignores byte ranges, and would send the whole file")
	errOtherRange = errors.New("the server sent another range than the one asked for")
)

// ErrPastEnd is the error of a range that a file is too short for.
var ErrPastEnd = errors.New("the range goes past the end of the file")

// Range fills an empty buffer with length bytes of a file, from offset on.
func (c *Client) Range(ctx context.Context, request Request, offset, length int64, dst *bytes.Buffer) error {
	request.Header = http.Header{
		"Accept-Encoding": {"identity"},
		"Range":           {fmt.Sprintf("bytes=%d-%d", offset, offset+length-1)},
	}
	return c.Read(ctx, request, func(response *http.Response) error {
		if err := checkRange(response, offset, length); err != nil {
			return err
		}
		dst.Reset()
		_, err := io.CopyN(dst, response.Body, length)
		if err == io.EOF {
			return ErrPastEnd
		}
		return err
	})
}

func checkRange(response *http.Response, offset, length int64) error {
	switch {
	case response.StatusCode == http.StatusRequestedRangeNotSatisfiable:
		return ErrPastEnd
	case !succeeded(response):
		return statusError(response)
	case response.StatusCode == http.StatusPartialContent:
		return checkStart(response, offset)
	case offset == 0 && response.ContentLength == length:
		return nil // the range is the whole file
	}
	return errNoRanges
}

func checkStart(partial *http.Response, offset int64) error {
	if !strings.HasPrefix(partial.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", offset)) {
		return errOtherRange
	}
	return nil
}

// statusError is the error of a reply that is not a success.
func statusError(response *http.Response) error {
	if !isWeb(response.Request.URL) {
		return s3.NewError(response, keepStart(response))
	}
	return &unpack.StatusError{Code: response.StatusCode}
}
