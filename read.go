package itemgraph

import (
	"cmp"
	"context"
	"io"
	"net/http"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/item"
)

// ExtractReader is [ExtractContext] for a page that is still to be read. It stops reading at the limit on page size.
func ExtractReader(ctx context.Context, r io.Reader, options Options) (*item.Document, error) {
	page := body.NewBuffer()
	defer body.Release(page)
	if err := body.Read(page, r, "", options.Limits); err != nil {
		return nil, err
	}
	return ExtractContext(ctx, page.Bytes(), options)
}

// ExtractResponse reads the page in an HTTP response, and closes its body. The
// final URL and the charset header fill in Address and Encoding where those are
// empty. A status other than 2xx is an error, and so is a type other than HTML.
func ExtractResponse(ctx context.Context, response *http.Response, options Options) (*item.Document, error) {
	defer response.Body.Close()
	page := body.NewBuffer()
	defer body.Release(page)
	address, charset, err := body.ReadResponse(page, response, options.Limits)
	if err != nil {
		return nil, err
	}
	if options.Address = cmp.Or(options.Address, address); decode.Known(charset) {
		options.Encoding = cmp.Or(options.Encoding, charset)
	}
	if err := body.CheckHTML(page.Bytes(), options.Encoding); err != nil {
		return nil, err
	}
	return ExtractContext(ctx, page.Bytes(), options)
}
