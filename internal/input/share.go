package input

import (
	"bytes"
	"context"
	"sync"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A SharedReply is the outcome of one request, for all the pages that would make it.
type SharedReply struct {
	once   sync.Once
	raw    []byte
	source unpack.Source
	reply  Reply
	err    error
}

// Share has a page get its raw bytes through a shared reply. Whichever of its pages is fetched first makes the
// request, and tells kept how many bytes that gave.
func (p *Page) Share(shared *SharedReply, kept func(bytes int)) {
	fetch := p.fetch
	p.fetch = func(ctx context.Context, p *Page) error {
		shared.once.Do(func() {
			shared.err = fetch(ctx, p)
			shared.source, shared.reply = p.source, p.Reply
			if shared.err == nil {
				shared.raw = bytes.Clone(p.raw.Bytes())
			}
			kept(len(shared.raw))
		})
		if p.raw == nil {
			p.source, p.Reply = shared.source, shared.reply
			p.raw = newBuffer(len(shared.raw))
			p.raw.Write(shared.raw)
		}
		return shared.err
	}
}
