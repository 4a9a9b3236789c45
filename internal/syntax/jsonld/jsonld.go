// Package jsonld reads items from a page's application/ld+json blocks. It never fetches a context.
package jsonld

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words: []string{"+json", ";json"}, // some templates write the plus as a character reference
	Signs: []string{"/ld+json", "/ld&#x2b;json"},
}

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page *page.Page
	tidy bool
	json document

	block
	blocks  int
	entries []entry // of the nodes being read, outermost first
	grouper page.Grouper
	names   map[string]string
	types   map[typeKey]string
}

// A block is the state of reading one script element.
type block struct {
	tag      item.Span
	offset   int32      // of its text in the page
	rewrites []*rewrite // those that made the JSON from that text, last first
	expanded bool       // the JSON is the full processor's, and has no places in the page
	unusual  bool       // it needs the full processor
	found    []*item.Item
	reports  []item.Diagnostic
}

// IsBlock reports whether an element is a JSON-LD block.
func IsBlock(tree *html.Tree, id html.NodeID) bool {
	if !tree.Nodes[id].Is(html.Script) {
		return false
	}
	mediaType, _, _ := bytes.Cut(tree.Value(tree.Attrs(id), html.AttrType), []byte(";"))
	return scan.EqualFold(bytes.Trim(mediaType, html.Space), "application/ld+json")
}

// Read adds the items and diagnostics of each block to the page's document.
func (r *Reader) Read(p *page.Page) {
	r.page = p
	r.blocks = 0
	r.tidy = p.Reading.Tidy || p.Reading.Audit // strings stay text, for others to say which are URLs and dates
	for id, node := range p.Tree.Elements(html.Root) {
		if node.Tag == html.Script && IsBlock(&p.Tree, id) {
			if r.readBlock(id); !p.Work(0) {
				return
			}
		}
	}
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	const maxKept = 2048
	if r.page == nil {
		return
	}
	r.json.release()
	clear(r.entries[:cap(r.entries)])
	if r.page, r.block = nil, (block{}); len(r.names)+len(r.types) > maxKept {
		r.names, r.types = nil, nil
	}
}

func (r *Reader) readBlock(script html.NodeID) {
	text, offset := r.page.Tree.RawText(script)
	r.blocks++
	r.block = block{tag: r.page.Span(r.page.Tree.Nodes[script].Source), offset: int32(offset)}
	if r.parse(text) {
		if r.readTop(&context{}); r.unusual && r.page.Err() == nil {
			r.readExpanded()
		}
	}
	for _, d := range r.reports {
		r.page.Report(d)
	}
	r.page.Doc.Items = append(r.page.Doc.Items, r.found...)
}

// parse reads a block's JSON, repaired if need be, and reports whether there is any.
func (r *Reader) parse(text []byte) bool {
	if _, err := r.json.parse(text); err != nil {
		unescaped := unescapeEntities(text)
		repaired := repairSyntax(unescaped.finish())
		r.rewrites = []*rewrite{repaired, unescaped}
		if at, err := r.json.parse(repaired.finish()); err != nil {
			at += int32(len(r.json.text[at:]) - len(bytes.TrimLeft(r.json.text[at:], html.Space+",:")))
			r.note(item.CauseNotJSON, r.locate(at, at, 0), excerpt(r.json.text[at:]), explain(err))
			return false
		}
		for i, w := range slices.Backward(r.rewrites) {
			for _, f := range w.faults {
				r.note(f.what, r.locate(f.at, f.at, i+1), excerpt(w.source[f.at:f.end]), "")
			}
		}
	}
	switch first, tokens := value(1), r.json.tokens; {
	case len(tokens) == 1 || len(tokens) == 2 && r.json.kind(first) == 'n':
		r.note(item.CauseEmptyBlock, r.tag, "", "")
		return false
	case int(tokens[first].end) < len(tokens):
		r.report(item.CauseSeveralValues, tokens[first].end)
	}
	return true
}

// locate returns the span of a range of the JSON, or of an earlier text that this many rewrites came after.
func (r *Reader) locate(from, to int32, later int) item.Span {
	if r.expanded {
		return r.tag
	}
	for _, w := range r.rewrites[later:] {
		from, to = w.origin(from), w.origin(to)
	}
	return r.page.Span(html.Range{From: r.offset + from, To: r.offset + max(from, to)})
}

func (r *Reader) span(v value) item.Span {
	return r.locate(r.json.tokens[v].from, r.json.tokens[v].to, 0)
}
