// Package itemgraph reads the structured data of web pages, exactly as a
// browser would parse them and in time linear in their size.
//
// [Extract] turns a page into an [item.Document]. Package format writes that as
// JSON, RDF or a table, and package rdf gives its triples. [Unmarshal] fills a
// struct from it. [ExtractRow] gives one typed row about a page's main thing,
// such as a product. Every function here is safe to call from many goroutines.
package itemgraph

import (
	"context"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

// Extract reads the items of an HTML page in any encoding. The result shares no
// memory with page.
//
// Faulty markup is never an error. A page can fail with a [*limit.Error], or with a
// [*LoopError] under [Reject].
func Extract(page []byte, options Options) (*item.Document, error) {
	return ExtractContext(context.Background(), page, options)
}

// ExtractContext is [Extract], and stops early with the context's error.
func ExtractContext(ctx context.Context, page []byte, options Options) (*item.Document, error) {
	source := options.source()
	source.Bytes = page
	return extract(ctx, &source, &options)
}

// ExtractNode reads the items of a tree from golang.org/x/net/html, such as
// goquery and colly hold. The root may be a document or one element.
//
// Such a tree has no positions, so every span is zero. Its noscript elements
// hold only text unless it was parsed with [html.ParseOptionEnableScripting](false).
func ExtractNode(ctx context.Context, root *html.Node, options Options) (*item.Document, error) {
	source := options.source()
	source.Node = root
	return extract(ctx, &source, &options)
}

func extract(ctx context.Context, source *pipeline.Source, options *Options) (*item.Document, error) {
	request, err := options.request()
	if err != nil {
		return nil, err
	}
	doc, err := pipeline.Extract(ctx, source, &request)
	if err != nil {
		return nil, err
	}
	if options.Loops == Reject && len(doc.Loops) > 0 {
		return nil, &LoopError{doc.Loops}
	}
	return doc, nil
}
