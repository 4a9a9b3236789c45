package unpack

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

// A StatusError is an HTTP status that is not a success.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server replied %d %s", e.Code, http.StatusText(e.Code)))
}

// FromHeader returns what the header of a request or a response says of its body.
func FromHeader(header http.Header) Source {
	return Source{
		ContentType: strings.Join(header.Values("Content-Type"), ","),
		Codings:     strings.Join(header.Values("Content-Encoding"), ","),
	}
}

// CheckResponse refuses a reply that cannot be a page, before its body is read. Otherwise it describes that body.
func CheckResponse(response *http.Response, limits limit.Set) (Source, error) {
	if response.StatusCode/100 != 2 {
		return Source{}, &StatusError{response.StatusCode}
	}
	source := FromHeader(response.Header)
	if response.Request != nil && response.Request.URL != nil && response.Request.URL.IsAbs() {
		final := *response.Request.URL
		final.User = nil // a password must not reach the output
		source.Address = final.String()
		source.Name = final.Path
	}
	if mediaType, _ := sniff.ContentType(source.ContentType); !sniff.MayBePageType(mediaType) {
		// The type of "page.html.gz" describes its compression.
		if compress.Stem(source.Name) == source.Name || sniff.ByName(source.Name) != sniff.Page {
			return Source{}, &sniff.NotHTMLError{Found: fmt.Sprintf("%.100s", mediaType)}
		}
	}
	if response.ContentLength > int64(limits.Max(limit.PageSize)) {
		return Source{}, limits.Exceeded(limit.PageSize)
	}
	return source, nil
}
