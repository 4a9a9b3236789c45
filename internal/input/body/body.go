// Package body reads the bytes of one page: decompressed, within the size limit, and only if they are HTML.
package body

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/limit"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// NewBuffer returns an empty buffer to pass to [Release] later.
func NewBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

// Release takes back a buffer, or nil.
func Release(b *bytes.Buffer) {
	const maxKept = 8 << 20
	if b != nil && b.Cap() <= maxKept {
		b.Reset()
		buffers.Put(b)
	}
}

// Read fills an empty buffer with a page, undoing the codings of a Content-Encoding header.
func Read(dst *bytes.Buffer, r io.Reader, codings string, limits limit.Set) error {
	names := strings.Split(codings, ",")
	if len(names) > maxCodings {
		return fmt.Errorf("%w: %.60q", ErrCoding, codings)
	}
	for i := len(names) - 1; i >= 0; i-- {
		decoded, release, err := decompress(r, strings.ToLower(strings.TrimSpace(names[i])))
		if err != nil {
			return err
		}
		defer release()
		r = decoded
	}
	if _, err := dst.ReadFrom(io.LimitReader(r, int64(limits.Max(limit.PageSize))+1)); err != nil {
		return err
	}
	return limits.Check(limit.PageSize, dst.Len())
}

// ReadResponse is [Read] for the reply to a request, after [CheckResponse].
func ReadResponse(dst *bytes.Buffer, response *http.Response, limits limit.Set) (address, charset string, err error) {
	if address, charset, err = CheckResponse(response, limits); err != nil {
		return "", "", err
	}
	return address, charset, Read(dst, response.Body, CodingsOf(response.Header), limits)
}

// CodingsOf returns the content codings of a message, for [Read].
func CodingsOf(header http.Header) string {
	return strings.Join(header.Values("Content-Encoding"), ",")
}

// CheckResponse refuses a reply that is not a successful HTML page, and otherwise returns its final URL and its charset.
func CheckResponse(response *http.Response, limits limit.Set) (address, charset string, err error) {
	if response.StatusCode/100 != 2 {
		return "", "", &StatusError{response.StatusCode}
	}
	mediaType, charset := ParseContentType(response.Header.Get("Content-Type"))
	if !MayBeHTML(mediaType) {
		return "", "", &NotHTMLError{mediaType}
	}
	if err := limits.Check(limit.PageSize, int(min(response.ContentLength, 1<<31-1))); err != nil {
		return "", "", err
	}
	if response.Request != nil && response.Request.URL != nil && response.Request.URL.IsAbs() {
		final := *response.Request.URL
		final.User = nil // a password must not reach the output
		address = final.String()
	}
	return address, charset, nil
}

// A StatusError is an HTTP status that is not a success.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server replied %d %s", e.Code, http.StatusText(e.Code)))
}

// ParseContentType returns the media type, in lower case, and the charset of a Content-Type header.
func ParseContentType(header string) (mediaType, charset string) {
	mediaType, parameters, _ := strings.Cut(header, ";")
	// One at a time, so that a malformed parameter costs only itself.
	for parameter := range strings.SplitSeq(parameters, ";") {
		if _, parsed, _ := mime.ParseMediaType("x/x;" + parameter); charset == "" {
			charset = parsed["charset"]
		}
	}
	return strings.ToLower(strings.TrimSpace(mediaType)), charset
}
