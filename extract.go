// Package itemgraph reads the structured data of web pages, exactly as a
// browser would parse them and in time linear in their size.
//
// [Extract] turns a page into an [item.Document]. Package format writes that as
// JSON, RDF or a table, and package rdf gives its triples. Every function here
// is safe to call from many goroutines.
package itemgraph

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/decode"
	"github.com/itemgraph/itemgraph/internal/microdata"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/scan"
	"github.com/itemgraph/itemgraph/item"
)

// Extract reads the items of an HTML page in any encoding. The result shares no
// memory with page.
//
// No markup is an error. A page can fail with a [*limit.Error], or with a
// [*LoopError] under [Reject].
func Extract(page []byte, options Options) (*item.Document, error) {
	return ExtractContext(context.Background(), page, options)
}

// ExtractContext is [Extract], and stops early with the context's error.
func ExtractContext(ctx context.Context, data []byte, options Options) (*item.Document, error) {
	return extract(ctx, &options, func(p *page.Page) (bool, error) {
		if err := p.Decode(data, options.Encoding); err != nil {
			return false, err
		}
		// Attribute names have no escapes, so a page without this word has no items and needs no tree.
		if !scan.ContainsFold(p.Text(), "itemscope") {
			return false, nil
		}
		return true, p.Parse()
	})
}

// ExtractNode reads the items of a tree from golang.org/x/net/html, such as
// goquery and colly hold. The root may be a document or one element.
//
// Such a tree has no positions, so every span is zero. Its noscript elements
// hold only text unless it was parsed with [html.ParseOptionEnableScripting](false).
func ExtractNode(ctx context.Context, root *html.Node, options Options) (*item.Document, error) {
	return extract(ctx, &options, func(p *page.Page) (bool, error) {
		if root == nil {
			return false, nil
		}
		return true, p.Adopt(root)
	})
}

// An extractor holds the memory that one page can pass to the next.
type extractor struct {
	page      page.Page
	microdata microdata.Reader
}

var extractors = sync.Pool{New: func() any { return new(extractor) }}

// extract reads a page whose tree comes from load, which reports whether there is one.
func extract(ctx context.Context, options *Options, load func(*page.Page) (bool, error)) (*item.Document, error) {
	if options.Encoding != "" && !decode.Known(options.Encoding) {
		return nil, fmt.Errorf("unknown encoding %q", options.Encoding)
	}
	x := extractors.Get().(*extractor)
	defer x.release()
	p := &x.page
	if err := p.Start(ctx, options.Address, options.Name, options.Limits); err != nil {
		return nil, err
	}
	if hasTree, err := load(p); err != nil {
		return nil, err
	} else if !hasTree {
		return p.Doc, nil
	}
	x.microdata.Read(p, microdata.Options{Strict: options.Strict, KeepLoops: options.Loops == Keep, InnerHTML: options.InnerHTML})
	if err := p.Err(); err != nil {
		return nil, err
	}
	p.Finish()
	if options.Loops == Reject && len(p.Doc.Loops) > 0 {
		return nil, &LoopError{p.Doc.Loops}
	}
	return p.Doc, nil
}

func (x *extractor) release() {
	if x.microdata.Release(); x.page.Release() {
		extractors.Put(x)
	}
}
