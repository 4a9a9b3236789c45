// Package jsonld reads items from a page's application/ld+json blocks. It never fetches a context.
//
// A block is the text of one script element. It is parsed into a document, a flat list of tokens. A block
// that is not JSON has its layers of escaping undone, and then goes to a repairer, which makes the same tokens.
// A node is a JSON object that describes a thing, and becomes an item. A context says what a node's names mean.
// The reader applies the plain contexts that nearly all pages have. A block with an unusual one is expanded
// by json-gold, the full processor, and read again.
package jsonld

import (
	"bytes"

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
	tidy bool // strings stay text, for others to say which are URLs and dates
	json document

	block
	blocks      int
	entries     []entry // of the nodes being read, outermost first
	mostEntries int     // that there have been in this page
	grouper     page.Grouper
	names       map[string]*name
	details     details
	notes       []Note
}

// A block is the state of reading one script element.
type block struct {
	tag         item.Span
	origins     html.Origins // of its text in the page
	layers      []*layer     // those that made the JSON from that text
	expanded    bool         // the JSON is the full processor's, and has no places in the page
	unusual     bool         // it needs the full processor
	contextless bool         // a node with no context has been reported
	found       []*item.Item
	reports     []item.Diagnostic
}

// IsBlock reports whether an element is a JSON-LD block.
func IsBlock(tree *html.Tree, id html.NodeID) bool {
	if !tree.Nodes[id].Is(html.Script) {
		return false
	}
	mediaType, _, _ := bytes.Cut(tree.Value(tree.Attrs(id), html.AttrType), []byte(";"))
	return scan.EqualFold(html.Trim(mediaType), "application/ld+json")
}

// Read adds the items and diagnostics of each block to the page's document.
func (r *Reader) Read(p *page.Page) {
	r.start(p)
	for id, node := range p.Tree.Tagged(html.Script) {
		if !IsBlock(&p.Tree, id) {
			continue
		}
		text, origins := p.Tree.ScriptText(id)
		r.readBlock(text, origins, p.Span(node.Source))
		if !p.Work(0) {
			return
		}
	}
}

// ReadText is Read for a file of JSON-LD. It takes the page's whole text as one block.
func (r *Reader) ReadText(p *page.Page) {
	r.start(p)
	r.readBlock(p.Text(), html.Origins{}, p.Span(html.Range{}))
}

func (r *Reader) start(p *page.Page) {
	r.page = p
	r.blocks = 0
	r.tidy = p.Reading.Tidy || p.Reading.Audit
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	const maxKept = 4096
	if r.page == nil {
		return
	}
	r.json.text = nil
	clear(r.entries[:r.mostEntries])
	r.mostEntries = 0
	r.page = nil
	r.block = block{}
	r.details = details{}
	r.notes = nil
	if len(r.names) > maxKept {
		r.names = nil
	}
}

func (r *Reader) readBlock(text []byte, origins html.Origins, tag item.Span) {
	r.blocks++
	r.block = block{tag: tag, origins: origins}
	if r.parse(text) {
		r.readItems()
	}
	for _, d := range r.reports {
		r.page.Report(d)
	}
	r.page.Doc.Items = append(r.page.Doc.Items, r.found...)
}

func (r *Reader) readItems() {
	if r.page.Reading.Audit {
		r.audit()
	}
	r.readTop(&context{})
	if r.unusual && r.page.Err() == nil {
		r.readExpanded()
	}
}
