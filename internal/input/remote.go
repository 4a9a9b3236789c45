package input

import (
	"context"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// fetchURL gets the raw bytes of a page over HTTP.
func (in *Inputs) fetchURL(ctx context.Context, p *Page) error {
	response, err := in.Client.Page(ctx, p.Remote)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	p.source, err = unpack.CheckResponse(response, in.Limits)
	if err != nil {
		return err
	}
	if p.base == "" {
		p.Name = "" // its address tells it apart
	}
	return p.readRaw(countingReader{response.Body, &in.read}, response.ContentLength)
}
