// Package pipeline runs the readers of each syntax over one page, with memory that is reused for the next.
package pipeline

import (
	"cmp"
	"slices"
	"sync"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/internal/syntax/metatags"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
)

// A Reader is for one page at a time.
type Reader struct {
	Page      page.Page
	Microdata microdata.Reader
	JSONLD    jsonld.Reader
	Tidy      tidy.Pass
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// New returns a reader, which must be released.
func New() *Reader { return readers.Get().(*Reader) }

// Read adds the items of these syntaxes to the document of a page that has a tree. The page's Err says if it fell short.
func (r *Reader) Read(syntax item.Syntax, options microdata.Options) {
	p := &r.Page
	if syntax&item.Microdata != 0 {
		r.Microdata.Read(p, options)
	}
	inTreeOrder := len(p.Doc.Items)
	if syntax&item.JSONLD != 0 && p.Err() == nil {
		r.JSONLD.Read(p, options.Tidy)
	}
	if syntax&item.Meta != 0 && p.Err() == nil {
		metatags.Read(p)
	}
	if p.Err() != nil {
		return
	}
	p.Doc.Items = interleave(p.Doc.Items[:inTreeOrder], p.Doc.Items[inTreeOrder:])
	if options.Tidy {
		r.Tidy.Run(p)
	}
}

// interleave puts the other items among the microdata by their places. The
// microdata keeps its tree order, which misnested markup can make differ from that of the source.
func interleave(microdata, others []*item.Item) []*item.Item {
	if len(others) == 0 {
		return microdata
	}
	slices.SortStableFunc(others, func(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	all := make([]*item.Item, 0, len(microdata)+len(others))
	for _, it := range microdata {
		for len(others) > 0 && others[0].Span.Offset < it.Span.Offset {
			all, others = append(all, others[0]), others[1:]
		}
		all = append(all, it)
	}
	return append(all, others...)
}

// Release ends the use of the reader. The document stays good.
func (r *Reader) Release() {
	r.Microdata.Release()
	r.JSONLD.Release()
	if r.Page.Release() {
		readers.Put(r)
	}
}
