package page

import (
	"fmt"
	"math"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// Check refuses a page that is too large, and a label that is no encoding's.
func (p *Page) Check(data []byte, encoding string) error {
	if encoding != "" && !decode.Known(encoding) {
		return fmt.Errorf("unknown encoding %q", encoding)
	}
	return p.Limits.Check(limit.PageSize, len(data))
}

// Decode reads the page's bytes as text, in the encoding with this label if there is one. What lies
// well past an offset may be left until [Page.Parse] needs it.
// It reports whether offsets in the text differ from those in the bytes.
func (p *Page) Decode(data []byte, encoding string, xhtml bool, offset int) bool {
	const margin = 8 << 10 // the parser mostly stops within this much of its horizon
	p.text = decode.Open(data, encoding, xhtml, &p.Census)
	p.text.DecodeTo(offset + margin)
	return p.text.Shifted()
}

// TakeAsText is Decode and Parse for bytes that are not HTML. It leaves the tree of an empty page.
func (p *Page) TakeAsText(data []byte, encoding string) error {
	p.Decode(data, encoding, false, len(data))
	p.resetLocator()
	if err := p.Tree.ParseWith(nil, html.Options{}); err != nil {
		return err
	}
	return p.treeBuilt()
}

// Text returns the decoded page, at least as far as the tree goes.
func (p *Page) Text() []byte { return p.text.Bytes }

// Parse builds the tree of the decoded page, to its end if there is no horizon.
func (p *Page) Parse(options html.Options) error {
	if options.Horizon == nil || options.XHTML {
		p.text.DecodeTo(math.MaxInt)
	}
	if err := p.Tree.ParseWith(p.text.Bytes, options); err != nil {
		return err
	}
	// A parser that stopped early has read only whole tokens, so more text would change nothing.
	if !p.Tree.Stopped() && !p.text.Whole() {
		p.text.DecodeTo(math.MaxInt)
		return p.Parse(options)
	}
	redeclared := p.text.Redeclare(p.Tree.DeclaredEncodings())
	if redeclared || p.Tree.Stopped() && p.text.MayBeRedeclared() {
		options.Horizon = nil
		return p.Parse(options)
	}
	p.resetLocator()
	return p.treeBuilt()
}

// ReportEncoding adds a diagnostic if the page has items or an outline, and its encoding is in doubt.
func (p *Page) ReportEncoding() {
	if len(p.Doc.Items) > 0 || p.Doc.Outline != nil {
		p.ReportDoubt()
	}
}

// ReportDoubt is [Page.ReportEncoding] for a page that gives something else than items.
func (p *Page) ReportDoubt() {
	doubt, doubted := p.text.Doubt()
	if !doubted {
		return
	}
	p.resetLocator() // which may have grown
	p.Report(item.Diagnostic{
		Code:    item.EncodingDoubt,
		Cause:   doubt.Cause,
		Subject: doubt.Encoding,
		Message: doubt.Message,
		Span:    p.Span(html.Range{From: int32(doubt.Offset), To: int32(doubt.Offset)}),
	})
}

// Adopt takes the tree from another parser. Its spans are all zero.
func (p *Page) Adopt(root *xhtml.Node, options html.Options) error {
	if err := p.Tree.FromNode(root, options); err != nil {
		return err
	}
	return p.treeBuilt()
}

func (p *Page) treeBuilt() error {
	p.searches.reset()
	p.applyBaseElement()
	p.Poll()
	return p.Err()
}
