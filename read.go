package itemgraph

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/item"
)

// ExtractReader is [ExtractContext] for a file that is still to be read, and reads it as the command does: it may be
// compressed or MHTML, and a Name that ends in .xhtml or .xht makes it XHTML. It stops reading at the limit on page
// size. A file that is plainly something else gives a [*NotHTMLError].
func ExtractReader(ctx context.Context, r io.Reader, options Options) (*item.Document, error) {
	return extractRaw(ctx, r, unpack.Source{Name: options.Name}, options)
}

// ExtractResponse reads the page in an HTTP response, and closes its body. The final URL and the charset header fill
// in Address and Encoding where those are empty, and the media type says whether the page is XHTML. A status other
// than 2xx gives a [*StatusError], and a body that is not a page gives a [*NotHTMLError].
func ExtractResponse(ctx context.Context, response *http.Response, options Options) (*item.Document, error) {
	defer response.Body.Close()
	source, err := unpack.CheckResponse(response, options.Limits)
	if err != nil {
		return nil, publicError(err)
	}
	return extractRaw(ctx, response.Body, source, options)
}

func extractRaw(ctx context.Context, r io.Reader, source unpack.Source, options Options) (*item.Document, error) {
	raw := unpack.NewBuffer()
	defer unpack.Release(raw)
	if err := unpack.Read(raw, r, options.Limits); err != nil {
		return nil, err
	}
	source.Encoding = options.Encoding
	page, err := unpack.Bytes(raw.Bytes(), source, options.Limits)
	if err != nil {
		return nil, publicError(err)
	}
	defer page.Release()
	options.Address = cmp.Or(options.Address, page.Address)
	options.Encoding = page.Encoding
	options.XHTML = options.XHTML || page.XHTML
	doc, err := ExtractContext(ctx, page.Bytes, options)
	if err == nil && page.LostScripts {
		unpack.NoteLostScripts(doc)
	}
	return doc, err
}

// A StatusError says that a response's status is not a success.
type StatusError struct {
	Code int // such as 404
}

// Error gives the status and its name.
func (e *StatusError) Error() string { return (*unpack.StatusError)(e).Error() }

// A NotHTMLError says that a file or a response is not a page.
type NotHTMLError struct {
	Found string // what it is instead: a media type, or words such as "a feed"
}

// Error says what was found.
func (e *NotHTMLError) Error() string { return (&sniff.NotHTMLError{Found: e.Found}).Error() }

// publicError gives an error a type that callers can name.
func publicError(err error) error {
	if status, ok := errors.AsType[*unpack.StatusError](err); ok {
		return (*StatusError)(status)
	}
	if other, ok := errors.AsType[*sniff.NotHTMLError](err); ok {
		return &NotHTMLError{Found: other.Found}
	}
	return err
}
