package input

import (
	"context"
	"errors"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
)

// holdsPages ends the fetch of what was taken for a page, and has proved to be of another format.
type holdsPages sniff.Format

func (holdsPages) Error() string { return "it holds many pages" }

// probe finds out what a URL is, if its name does not say. It is nearly always a page, so it is fetched as one and
// kept. An archive or a container is dropped after its first bytes, and requested again as a long download.
func (in *Inputs) probe(ctx context.Context, url string) input {
	p := in.namedPage(Entry{Name: url})
	p.probing = true
	p.Fetch(ctx)
	if format, ok := errors.AsType[holdsPages](p.err); ok {
		return input{name: url, kind: kinds[format]}
	}
	kept := func(_ context.Context, yield func(*Page) bool) bool { return yield(p) }
	return input{name: url, kind: pageKind, source: kept}
}

// checkProbe returns all of a body, unless the page is a probe and the body starts as an archive or a container.
func (p *Page) checkProbe(body io.Reader) (io.Reader, error) {
	if !p.probing {
		return body, nil
	}
	start := look(body)
	if start.format != sniff.Unknown {
		return nil, holdsPages(start.format)
	}
	return start.whole, nil
}
