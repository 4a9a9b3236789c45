// Package page holds one page while it is read: its tree, and what the reader of every syntax uses.
// That is text, tokens, images, URLs, languages, positions, memory and the meter of work.
//
// A page's bytes are what the caller gave. Its text is those bytes as UTF-8. A reading is one way of
// understanding its tree, and gives one document; a tree can be read several times.
package page

import (
	"context"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Page is reused from one page to the next, by one goroutine at a time. Only the pipeline drives it.
type Page struct {
	Tree    html.Tree
	Census  scan.Census
	Doc     *item.Document
	Reading Reading
	Limits  limit.Set
	budget.Meter
	Memory

	text      decode.Text
	locator   decode.Locator
	base      weburl.Base
	relative  bool // base is a placeholder
	rebased   bool // by a base element
	languages languages
	contents  contents
	searches  searches
	scratch   []byte
	largest   int // the size of the largest page so far, which scratch buffers follow
}

// A Reading says how every syntax is to be understood. The zero Reading is what authors meant.
type Reading struct {
	Strict    bool // the letter of each standard
	Tidy      bool // the rules for text, links and images that need the tree
	KeepLoops bool
	InnerHTML bool
	Audit     bool // for a checker: strings stay as written, and readers keep what they pass over
}

// Start begins a page that has this address, or failing that this name. Both may be empty.
func (p *Page) Start(ctx context.Context, address, name string, limits limit.Set) error {
	p.Limits = limits
	p.Meter = budget.New(ctx, limits)
	p.Doc = &item.Document{Address: address, Name: name}
	p.languages.reset()
	p.contents.reset()
	p.Census.Reset(nil)
	p.rebased = false
	if err := p.setAddress(); err != nil {
		return err
	}
	return ctx.Err()
}

// Restart begins another document of the same tree. The earlier one stays good.
func (p *Page) Restart() {
	earlier := p.Doc
	p.Doc = &item.Document{Address: earlier.Address, Name: earlier.Name, IRI: earlier.IRI, Base: earlier.Base}
	p.Memory.reset()
	p.contents.reset()
	p.searches.reset() // another reading may confirm other words
}

// Report adds a diagnostic to the document.
func (p *Page) Report(d item.Diagnostic) {
	p.Doc.Diagnostics = append(p.Doc.Diagnostics, d)
	p.Spend(1, len(d.Message))
}

// Release drops the page's hold on its input and its result.
// It reports whether what is left is worth keeping for another page.
func (p *Page) Release() (reusable bool) {
	reusable = p.Err() == nil && !p.isOversized()
	p.largest = max(p.largest, len(p.Tree.Source))
	p.Tree.Release()
	p.contents.reset()
	p.Memory.reset()
	p.Meter = budget.Meter{}
	p.Doc = nil
	p.text = decode.Text{}
	p.locator.Reset(nil, nil)
	p.Census.Reset(nil)
	return reusable
}

// isOversized reports whether the buffers are far larger than this page needed.
// Large ones are worth keeping only while large pages keep coming.
func (p *Page) isOversized() bool {
	const fewNodes, fewBytes = 100_000, 4 << 20
	return cap(p.Tree.Nodes) > max(fewNodes, 4*len(p.Tree.Nodes)) || p.largest > max(fewBytes, 4*len(p.Tree.Source))
}

// Attr returns an attribute's value as a string of the result, or "" if it is absent.
func (p *Page) Attr(attrs html.Attrs, name html.AttrKey) string {
	if !attrs.Has(name) {
		return ""
	}
	value := p.Tree.Value(attrs, name)
	p.Work(len(value)) // clones can repeat a long one
	return p.Strings.Of(value)
}
