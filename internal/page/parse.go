package page

import (
	"fmt"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/limit"
)

// Check refuses a page that is too large, and a label that is no encoding's.
func (p *Page) Check(data []byte, encoding string) error {
	if encoding != "" && !decode.Known(encoding) {
		return fmt.Errorf("unknown encoding %q", encoding)
	}
	return p.Limits.Check(limit.PageSize, len(data))
}

// Decode reads the page's bytes as text, in the encoding with this label if there is one.
// It reports whether offsets in the text differ from those in the bytes.
func (p *Page) Decode(data []byte, encoding string) bool {
	p.text = decode.Page(data, encoding)
	return p.text.Shifted()
}

// Text returns the decoded page.
func (p *Page) Text() []byte { return p.text.Bytes }

// Parse builds the tree of the decoded page, to its end if there is no horizon.
func (p *Page) Parse(horizon *html.Horizon, xhtml bool) error {
	options := html.Options{Horizon: horizon, XHTML: xhtml, Limits: p.Limits}
	if err := p.Tree.ParseWith(p.text.Bytes, options); err != nil {
		return err
	}
	redeclared := p.text.Redeclare(p.Tree.DeclaredEncodings())
	if redeclared || p.Tree.Partial && p.text.MayBeRedeclared() {
		return p.Parse(nil, xhtml)
	}
	p.locator.Reset(p.text.Bytes)
	return p.treeBuilt()
}

// Adopt takes the tree from another parser. Its spans are all zero.
func (p *Page) Adopt(root *xhtml.Node) error {
	if err := p.Tree.FromNode(root, p.Limits); err != nil {
		return err
	}
	return p.treeBuilt()
}

func (p *Page) treeBuilt() error {
	p.applyBaseElement()
	p.Poll()
	return p.Err()
}
