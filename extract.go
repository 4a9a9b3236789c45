// Package itemgraph reads the structured data of web pages, exactly as a
// browser would parse them and in time linear in their size.
//
// [Extract] turns a page into an [item.Document]. Package format writes that as
// JSON, RDF or a table, and package rdf gives its triples. Every function here
// is safe to call from many goroutines.
package itemgraph

import (
	"cmp"
	"context"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/pipeline/link"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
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
	return extract(ctx, &options, func(r *pipeline.Reader) (bool, error) {
		return r.Open(data, options.Encoding, options.Syntax, options.InnerHTML)
	})
}

// ExtractNode reads the items of a tree from golang.org/x/net/html, such as
// goquery and colly hold. The root may be a document or one element.
//
// Such a tree has no positions, so every span is zero. Its noscript elements
// hold only text unless it was parsed with [html.ParseOptionEnableScripting](false).
func ExtractNode(ctx context.Context, root *html.Node, options Options) (*item.Document, error) {
	return extract(ctx, &options, func(r *pipeline.Reader) (bool, error) {
		if root == nil {
			return false, nil
		}
		return true, r.Page.Adopt(root)
	})
}

// extract reads a page whose tree comes from load, which reports whether there is one.
func extract(ctx context.Context, options *Options, load func(*pipeline.Reader) (bool, error)) (*item.Document, error) {
	options.Syntax = cmp.Or(options.Syntax, item.Microdata)
	types, err := options.check()
	if err != nil {
		return nil, err
	}
	x := pipeline.New()
	defer x.Release()
	p := &x.Page
	if err := p.Start(ctx, options.Address, options.Name, options.Limits); err != nil {
		return nil, err
	}
	if hasTree, err := load(x); err != nil {
		return nil, err
	} else if !hasTree {
		return p.Doc, nil
	}
	x.Read(options.Syntax, microdata.Options{Strict: options.Strict, Tidy: options.Tidy, KeepLoops: options.Loops == Keep, InnerHTML: options.InnerHTML})
	if p.Finish(); p.Err() == nil && (options.Syntax != item.Microdata || options.Tidy || len(types) > 0) {
		link.Run(p)
	}
	switch doc := p.Doc; {
	case p.Err() != nil:
		return nil, p.Err()
	case options.Loops == Reject && len(doc.Loops) > 0:
		return nil, &LoopError{doc.Loops}
	case len(types) > 0:
		doc.Items = query.Select(doc, types...)
	}
	return p.Doc, nil
}
