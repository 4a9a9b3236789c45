package pipeline

import (
	"context"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
)

func (r *Run) start(ctx context.Context, source *Source) error {
	r.found = 0
	r.hasTree = false
	if err := r.Page.Start(ctx, source.Address, source.Name, source.Limits); err != nil {
		return err
	}
	return r.Page.Check(source.Bytes, source.Encoding)
}

// open builds as much of the tree as the wanted readers need, which may be none of it.
// With whole, a page that has anything for them is parsed to its end.
func (r *Run) open(ctx context.Context, source *Source, wanted readerSet, whole bool) error {
	p := &r.Page
	if err := r.start(ctx, source); err != nil {
		return err
	}
	if source.Node != nil {
		r.found = wanted
		r.hasTree = true
		return p.Adopt(source.Node)
	}
	// Most encodings leave the words as they are, so a page can be ruled out before it is decoded.
	r.found, r.horizon.Offset = survey(source.Bytes, wanted)
	needed := r.horizon.Offset
	if !decode.KeepsASCII(source.Bytes, source.Encoding) {
		needed = len(source.Bytes)
	} else if r.found == 0 {
		return nil
	}
	if moved := p.Decode(source.Bytes, source.Encoding, source.XHTML, needed); moved {
		r.found, r.horizon.Offset = survey(p.Text(), wanted)
	}
	r.hasTree = true
	if whole {
		return p.Parse(nil, source.XHTML)
	}
	if err := p.Parse(&r.horizon, source.XHTML); err != nil {
		return err
	}
	if p.Tree.Partial && r.wantsWholeTree() {
		return p.Parse(nil, source.XHTML)
	}
	return nil
}

// openWhole builds all of the tree, whatever the page has.
func (r *Run) openWhole(ctx context.Context, source *Source, wanted readerSet) error {
	p := &r.Page
	if err := r.start(ctx, source); err != nil {
		return err
	}
	p.Decode(source.Bytes, source.Encoding, source.XHTML, len(source.Bytes))
	if err := p.Parse(nil, source.XHTML); err != nil {
		return err
	}
	r.hasTree = true
	r.found, _ = survey(p.Text(), wanted)
	return nil
}

func (r *Run) wantsContent(open html.Open) bool {
	for needs := range r.found.needs() {
		if needs.Content != nil && needs.Content(open, r.Page.Reading) {
			return true
		}
	}
	return false
}

func (r *Run) wantsWholeTree() bool {
	for needs := range r.found.needs() {
		if needs.Whole != nil && needs.Whole(&r.Page) {
			return true
		}
	}
	return false
}
