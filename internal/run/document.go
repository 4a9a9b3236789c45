package run

import (
	"context"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/item"
)

// Extract returns the document of a loaded page, with what its input says of it.
func Extract(ctx context.Context, p *input.Page, data []byte, options itemgraph.Options) (*item.Document, error) {
	options.Address = p.Address
	options.Name = p.Name
	options.Encoding = p.Encoding
	options.XHTML = p.XHTML
	options.Truncated = p.Record.Truncated
	doc, err := itemgraph.ExtractContext(ctx, data, options)
	if err != nil {
		return nil, err
	}
	if p.LostScripts() {
		unpack.NoteLostScripts(doc)
	}
	doc.Record = p.Record
	doc.Fetched = p.Reply.Date
	doc.ListCells = p.ListCells
	return doc, nil
}

// HeldSize estimates the bytes that the document of a page of some size holds.
func HeldSize(doc *item.Document, pageSize int) int {
	const itemShare = 16 // items are seldom more than this of a page
	if len(doc.Items) == 0 {
		return 0
	}
	return pageSize / itemShare
}
