package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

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
		err := reachRange(response, offset)
		if err == nil {
			dst.Reset()
			_, err = io.CopyN(dst, response.Body, length)
		}
		if err == io.EOF {
			return ErrPastEnd
		}
		return err
	})
}

// maxPassedOver is how much of a file is downloaded in vain to reach a range, if the server sends it from its start.
const maxPassedOver = 4 << 20

// reachRange leaves a reply's body at an offset of the file.
func reachRange(response *http.Response, offset int64) error {
	switch {
	case response.StatusCode == http.StatusRequestedRangeNotSatisfiable:
		return ErrPastEnd
	case !succeeded(response):
		return statusError(response)
	case response.StatusCode == http.StatusPartialContent:
		return checkStart(response, offset)
	case offset > maxPassedOver:
		return errNoRanges
	}
	_, err := io.CopyN(io.Discard, response.Body, offset)
	return err
}

func checkStart(partial *http.Response, offset int64) error {
	if !strings.HasPrefix(partial.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", offset)) {
		return errOtherRange
	}
	return nil
}

// statusError is the error of a reply that is not a success.
func statusError(response *http.Response) error {
	status := &unpack.StatusError{Code: response.StatusCode}
	if isWeb(response.Request.URL) {
		return status
	}
	if reason := keepStart(response); len(reason) > 0 { // which is all that S3's transport puts in the body
		return fmt.Errorf("%w: %s", status, reason)
	}
	return status
}
