// Package page holds one page while it is read: its tree, and the services that
// the reader of every syntax needs, such as URLs, languages, places and limits.
package page

import (
	"context"
	"fmt"
	"slices"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/page/arena"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Page is reused from one page to the next, by one goroutine at a time. The
// calls are Open, or Start and Adopt, the readers, then Finish.
type Page struct {
	Tree   html.Tree
	Doc    *item.Document
	Limits limit.Set
	Memory

	ctx       context.Context
	text      decode.Text
	locator   decode.Locator
	base      weburl.Base
	relative  bool // base is a placeholder
	rebased   bool // by a base element
	languages languages
	budget
	scratch []byte
	largest int // the size of the largest page so far, which scratch buffers follow
}

// Memory is where the parts of one page's result come from.
type Memory struct {
	Strings    arena.Strings
	Items      arena.Slices[item.Item]
	Properties arena.Slices[item.Property]
	Values     arena.Slices[item.Value]
	Types      arena.Slices[string]
}

// Start begins a page that has this address, or failing that this name. Both may be empty.
func (p *Page) Start(ctx context.Context, address, name string, limits limit.Set) error {
	p.ctx, p.Limits, p.Doc = ctx, limits, &item.Document{Address: address, Name: name}
	p.budget = newBudget(limits)
	p.languages.reset()
	p.rebased = false
	if err := p.setAddress(); err != nil {
		return err
	}
	return ctx.Err()
}

// Open is Start, Check, Decode and Parse, for a page that needs its tree whatever it holds.
func (p *Page) Open(ctx context.Context, data []byte, address, encoding string, limits limit.Set) error {
	if err := p.Start(ctx, address, "", limits); err != nil {
		return err
	}
	if err := p.Check(data, encoding); err != nil {
		return err
	}
	p.Decode(data, encoding)
	return p.Parse(nil)
}

// Check refuses a page that is too large, and a label that is no encoding's.
func (p *Page) Check(data []byte, encoding string) error {
	if encoding != "" && !decode.Known(encoding) {
		return fmt.Errorf("unknown encoding %q", encoding)
	}
	return p.Limits.Check(limit.PageSize, len(data))
}

// Decode reads the page's bytes as text, in the encoding with this label if there
// is one. It reports whether offsets in the text differ from those in the bytes.
func (p *Page) Decode(data []byte, encoding string) bool {
	p.text = decode.Page(data, encoding)
	return p.text.Shifted()
}

// Text returns the decoded page.
func (p *Page) Text() []byte { return p.text.Bytes }

// Parse builds the tree of the decoded page, to its end if there is no horizon.
func (p *Page) Parse(horizon *html.Horizon) error {
	err := p.Tree.ParseTo(horizon, p.text.Bytes, p.Limits)
	redeclared := err == nil && p.text.Redeclare(p.Tree.DeclaredEncodings())
	if redeclared || err == nil && p.Tree.Partial && p.text.MayBeRedeclared() {
		return p.Parse(nil)
	}
	p.locator.Reset(p.text.Bytes)
	return p.treeBuilt(err)
}

// Adopt takes the tree from another parser. Its spans are all zero.
func (p *Page) Adopt(root *xhtml.Node) error { return p.treeBuilt(p.Tree.FromNode(root, p.Limits)) }

func (p *Page) treeBuilt(err error) error {
	if err != nil {
		return err
	}
	p.applyBaseElement()
	return p.ctx.Err()
}

// Span locates a range of the tree's source. Its offsets are into [Page.Text] until Finish.
func (p *Page) Span(r html.Range) item.Span {
	if p.text.Bytes == nil {
		return item.Span{}
	}
	return p.locator.Span(r.From, r.To)
}

// Report adds a diagnostic to the document.
func (p *Page) Report(d item.Diagnostic) {
	p.Doc.Diagnostics = append(p.Doc.Diagnostics, d)
	p.Spend(1, len(d.Message))
}

// Finish completes the document.
func (p *Page) Finish() {
	if p.err != nil {
		return
	}
	doc := p.Doc
	slices.SortStableFunc(doc.Diagnostics, func(a, b item.Diagnostic) int { return int(a.Span.Offset - b.Span.Offset) })
	if len(doc.Items) > 0 {
		if title := p.Tree.First(html.Title); title != html.Root {
			p.scratch = p.Tree.AppendChildText(p.scratch[:0], title)
			doc.Title = p.Strings.Of(p.scratch)
		}
	}
	if p.text.Shifted() {
		p.text.Unshift(offsetsOf(doc))
	}
}

// Unshift turns offsets into [Page.Text] into offsets into the page as it was given. Finish does that for the document.
func (p *Page) Unshift(offsets []*int32) { p.text.Unshift(offsets) }

// offsetsOf lists every offset in a document once.
func offsetsOf(doc *item.Document) (offsets []*int32) {
	add := func(s *item.Span) { offsets = append(offsets, &s.Offset, &s.End) }
	for i := range doc.Diagnostics {
		add(&doc.Diagnostics[i].Span)
	}
	everything := item.Document{Items: slices.Clone(doc.Items)}
	for _, loop := range doc.Loops {
		for _, edge := range loop.Edges {
			everything.Items = append(everything.Items, edge.From, edge.To)
		}
	}
	for it := range everything.All() {
		add(&it.Span)
		for _, property := range slices.Concat(it.Properties, it.Reverse) {
			for i := range property.Values {
				add(&property.Values[i].Span)
			}
		}
	}
	return offsets
}

// Release drops the page's hold on its input and its result. It reports
// whether what is left is worth keeping for another page.
func (p *Page) Release() (reusable bool) {
	// Large buffers are worth keeping only while large pages keep coming.
	const fewNodes, fewBytes = 100_000, 4 << 20
	reusable = cap(p.Tree.Nodes) <= max(fewNodes, 4*len(p.Tree.Nodes)) && p.largest <= max(fewBytes, 4*len(p.Tree.Source)) && p.err == nil
	p.largest = max(p.largest, len(p.Tree.Source))
	p.Tree.Release()
	p.locator.Reset(nil)
	p.ctx, p.Doc, p.text, p.Memory = nil, nil, decode.Text{}, Memory{}
	return reusable
}
