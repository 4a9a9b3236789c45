// Package pipeline takes one page through every stage: parse, read, tidy, link and select.
// It is the only package that does, so extraction, tables and lint cannot disagree.
package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/pipeline/link"
	"github.com/itemgraph/itemgraph/internal/pipeline/outline"
	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// A Source is a page and what is known of it.
type Source struct {
	Bytes     []byte
	Node      *xhtml.Node // another parser's tree, in place of Bytes
	Address   string
	Name      string
	Encoding  string
	XHTML     bool
	Truncated bool // Bytes are only the start of the page
	Limits    limit.Set
}

// A Request says what to make of a page.
type Request struct {
	Syntaxes item.Syntax
	Reading  page.Reading
	Outline  *paths.Needs // if set, also read what the page says of itself, with these further parts
	Types    []query.Type // if any, the top-level items are those of these types
}

// A Run is one page on its way through the pipeline. Its memory is reused for later pages.
type Run struct {
	Page page.Page

	readers [len(syntax.Table)]syntax.Reader // each is made when it is first needed
	outline outline.Reader
	tidy    tidy.Pass

	found   readerSet // the wanted readers, or none if the page has nothing for any of them
	hasTree bool
	isText  bool   // the page is a file of one syntax
	bytes   []byte // the page as it was given
	reads   int
	search  *search // for the words of the wanted readers
	horizon html.Horizon
	skimsTo func(from, to int) int // nextWanted, bound once
}

var runs = sync.Pool{New: func() any {
	r := new(Run)
	r.horizon.WantsContent = r.wantsContent
	r.skimsTo = r.nextWanted
	return r
}}

// Extract returns the document of a page. It parses no more of the page than the request needs.
func Extract(ctx context.Context, source *Source, request *Request) (*item.Document, error) {
	r := runs.Get().(*Run)
	defer r.Release()
	r.Page.Reading = request.Reading
	if err := r.open(ctx, source, request.scope()); err != nil {
		return nil, err
	}
	doc, err := r.read(request)
	if err == nil {
		r.Page.UnshiftDocument()
	}
	return doc, err
}

// Read returns a document of an inspected page, and may be called again for another reading.
// The offsets of its spans are into [page.Page.Text].
func (r *Run) Read(request *Request) (*item.Document, error) {
	if r.reads > 0 {
		r.releaseReaders()
		r.Page.Restart()
	}
	r.reads++
	r.Page.Reading = request.Reading
	return r.read(request)
}

// ReaderOf returns the reader of a syntax, which knows more of the last reading than its items.
// It returns nil if that syntax was not read.
func (r *Run) ReaderOf(wanted item.Syntax) syntax.Reader {
	for i, row := range syntax.Table {
		if row.Syntax == wanted && r.found.has(i) {
			return r.readers[i]
		}
	}
	return nil
}

func (r *Run) reader(row int) syntax.Reader {
	if r.readers[row] == nil {
		r.readers[row] = syntax.Table[row].NewReader()
	}
	return r.readers[row]
}

func (r *Run) readItems(request *Request) {
	p := &r.Page
	if !r.hasTree {
		return
	}
	r.found |= request.readers().wantingEverything(request.Reading)
	wanted := r.found & request.readers()
	needs := request.Outline
	givesNoRow := needs != nil && needs.Clues != nil && !r.mayFind(wanted, needs.Clues)
	if givesNoRow {
		p.Doc.Outline = r.outline.ReadScripts(p, outline.Request{Needs: needs, Bytes: r.bytes})
		p.Doc.ReadFor = needs.Table
		return
	}
	for i := range syntax.Table {
		if !wanted.has(i) || p.Err() != nil {
			continue
		}
		earlier := len(p.Doc.Items)
		if reader, ok := r.reader(i).(textReader); ok && r.isText {
			reader.ReadText(p)
		} else {
			r.reader(i).Read(p)
		}
		if p.Err() == nil {
			p.Doc.Items = interleave(p.Doc.Items, earlier)
		}
	}
	dropCutValues(p)
	if request.Outline != nil && p.Err() == nil {
		r.readOutline(request, wanted)
	}
	p.ReportEncoding()
}

func (r *Run) readOutline(request *Request, read readerSet) {
	parts := outline.Request{Needs: request.Outline, MetaTags: request.Syntaxes&item.Meta != 0, Bytes: r.bytes}
	if reader, ok := r.ReaderOf(item.Microdata).(*microdata.Reader); ok && read&readersOf(item.Microdata) != 0 {
		parts.Orphans = reader.Orphans()
	}
	r.Page.Doc.Outline = r.outline.Read(&r.Page, parts)
	r.Page.Doc.ReadFor = request.Outline.Table
}

func (request *Request) scope() scope {
	s := scope{readers: request.readers(), whole: request.Reading.InnerHTML}
	if outline := request.Outline; outline != nil {
		s.types = outline.Types
		s.table = outline.Table
		s.whole = s.whole || len(outline.Selections) > 0 // any element could match
	}
	return s
}

// read takes a parsed page through the other stages.
func (r *Run) read(request *Request) (*item.Document, error) {
	p := &r.Page
	r.readItems(request)
	if p.Err() == nil {
		r.refine(request)
	}
	if p.Err() != nil {
		return nil, p.Err()
	}
	doc := p.Doc
	slices.SortStableFunc(doc.Diagnostics, func(a, b item.Diagnostic) int {
		return cmp.Compare(a.Span.Offset, b.Span.Offset)
	})
	if len(doc.Items) == 0 {
		return doc, nil
	}
	if title := p.Tree.First(html.Title); title != html.Root {
		doc.Title = p.ChildText(title)
	}
	if len(request.Types) > 0 {
		doc.Unselected = doc.Items
		doc.Items = query.Select(doc, request.Types...)
	}
	return doc, nil
}

// refine tidies and links the items.
func (r *Run) refine(request *Request) {
	p := &r.Page
	if request.Reading.Tidy {
		r.tidy.Run(p)
	}
	if p.Err() == nil {
		link.Run(p)
	}
}

// interleave merges the items from an index on among the earlier ones, by their places. Each part
// keeps its own tree order, which misnested markup can make differ from that of the source.
func interleave(items []*item.Item, from int) []*item.Item {
	earlier, later := items[:from], items[from:]
	if len(earlier) == 0 || len(later) == 0 {
		return items
	}
	merged := make([]*item.Item, 0, len(items))
	for _, it := range earlier {
		for len(later) > 0 && later[0].Span.Offset < it.Span.Offset {
			merged = append(merged, later[0])
			later = later[1:]
		}
		merged = append(merged, it)
	}
	return append(merged, later...)
}

// Release ends the run. Its documents stay good.
func (r *Run) Release() {
	r.releaseReaders()
	r.reads = 0
	r.bytes = nil
	r.Page.Reading = page.Reading{} // or the next page's URLs would be resolved as this one's were
	if r.Page.Release() {
		runs.Put(r)
	}
}

func (r *Run) releaseReaders() {
	for i, reader := range r.readers {
		if reader != nil && r.found.has(i) {
			reader.Release()
		}
	}
}
