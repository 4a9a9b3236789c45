// Package microformats reads items from the class names of a tree.
//
// A root is an element whose class starts an item. A modern root has a class such as h-card, and its properties have
// classes such as p-name, whose prefix says how the value is read. A classic root has a class such as vcard, and a
// vocabulary maps its properties to the modern ones. A root's members are the elements below it, down to and
// including the next roots. A classic root also has the members of what it includes from elsewhere in the page.
//
// https://microformats.org/wiki/microformats2-parsing
package microformats

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page.Reading
	page *page.Page
	tree *html.Tree

	read    map[html.NodeID]outcome // of each root that has been started
	ids     map[string]html.NodeID  // nil until something is included
	claims  []claim                 // a stack, with those of the innermost root last
	grouper page.Grouper
	buffer  []byte
}

// An outcome is what became of a root.
type outcome struct {
	item     *item.Item // nil while it is being read, or if the reading drops it
	isNested bool       // it is a property of the root around it
}

// A claim is one property that an element gives to a root.
type claim struct {
	property
	node  html.NodeID
	value item.Value
}

// A scope is a root while it is read.
type scope struct {
	root
	node       html.NodeID
	depth      int // how many roots it is a property of, one inside another
	firstClaim int // in Reader.claims
	hasRoots   bool
	included   []html.NodeID
}

// nodeCost is the work of passing a node. Nested properties and includes can pass the same one many times.
const nodeCost = 16

// Read adds the page's microformats to its document. The page's Err says if it fell short.
func (r *Reader) Read(p *page.Page) { r.readRoots(p, p.ElementsWith(rootSearch, startsRoot)) }

// readRoots reads the roots among some elements, which are in tree order.
func (r *Reader) readRoots(p *page.Page, elements []html.NodeID) {
	r.page = p
	r.tree = &p.Tree
	r.Reading = p.Reading
	if r.read == nil {
		r.read = map[html.NodeID]outcome{}
	}
	// Tree order puts each root after the one that could take it as a property.
	for _, node := range elements {
		root := rootOf(r.class(node), r.Reading)
		if !root.exists() || !isElement(&r.tree.Nodes[node]) || r.read[node].isNested {
			continue
		}
		if it := r.itemAt(node, root, 0); it != nil {
			p.Doc.Items = append(p.Doc.Items, it)
		}
		if p.Err() != nil {
			return
		}
	}
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	const manyRoots = 512 // clearing a larger map would slow every later page
	if len(r.read) > manyRoots {
		r.read = nil
	}
	clear(r.read)
	r.ids = nil
	r.page = nil
	r.tree = nil
}

// itemAt returns the item of a root, or nil if the reading drops it. Includes can lead to a root many times,
// and it is read once. One that leads back to itself gets nil, so the items have no cycle.
func (r *Reader) itemAt(node html.NodeID, root root, depth int) *item.Item {
	known, started := r.read[node]
	if started || !r.page.Meter.Check(limit.ItemDepth, depth) {
		return known.item
	}
	r.read[node] = outcome{}
	s := scope{root: root, node: node, depth: depth, firstClaim: len(r.claims)}
	span := r.page.SpanOf(node)
	r.collect(&s)
	r.readValues(&s)
	isExplicit := r.hasValues(&s)
	if s.isModern && (r.Strict || s.isKnown || isExplicit) {
		r.imply(&s)
	}
	var it *item.Item
	if r.Strict || r.hasValues(&s) {
		it = r.build(&s, span)
	}
	clear(r.claims[s.firstClaim:])
	r.claims = r.claims[:s.firstClaim]
	r.read[node] = outcome{item: it, isNested: r.read[node].isNested}
	return it
}

// collect adds the claims of a root's members.
func (r *Reader) collect(s *scope) {
	r.noteIncludes(s, s.node)
	r.collectIn(s, r.tree.Next(s.node), r.tree.Nodes[s.node].End)
	for i := 0; i < len(s.included); i++ { // which may grow
		r.collectIn(s, s.included[i], r.tree.Nodes[s.included[i]].End)
	}
}

func (r *Reader) collectIn(s *scope, from, to html.NodeID) {
	for id := from; id < to && r.page.Work(nodeCost); {
		node := &r.tree.Nodes[id]
		next := r.tree.Next(id)
		if mayHaveClass(node) && r.addMember(s, id) {
			s.hasRoots = true
			next = node.End
		}
		id = next
	}
}

// addMember notes what a member claims and includes, and reports whether it is a root.
func (r *Reader) addMember(s *scope, node html.NodeID) (isRoot bool) {
	class := r.class(node)
	if s.isModern {
		r.addModernClaims(node, class)
		return s.rootOfMember(class, r.Reading).exists()
	}
	if !mayHaveClassicName(class) {
		class = nil
	}
	isRoot = class != nil && s.rootOfMember(class, r.Reading).exists()
	r.addClassicClaims(s.classic, node, class)
	if !isRoot {
		r.noteIncludes(s, node)
	}
	return isRoot
}

// mayHaveClass spares reading the tags that are too short for any attribute that counts.
// The body may have those of a later tag.
func mayHaveClass(n *html.Node) bool {
	return isElement(n) && (int(n.Source.To-n.Source.From) >= len("<a rel=tag>") || n.Is(html.Body))
}

// isElement is false of a template, which is passed over with its content.
func isElement(n *html.Node) bool { return n.IsElement() && !n.Is(html.Template) }

// readValues gives each of a root's claims its value.
func (r *Reader) readValues(s *scope) {
	for i := s.firstClaim; i < len(r.claims) && r.page.Err() == nil; i++ {
		value := r.valueOf(s, r.claims[i].node, r.claims[i].prefix) // which may move the claims
		r.claims[i].value = value
		r.page.Spend(1, len(r.claims[i].name)+len(value.Text))
	}
	implyEndDates(r.claims[s.firstClaim:])
}

// valueOf returns the item of a member that is a root. Where that is dropped, as the author in
// <b class="author vcard">Ann</b> is, the member is read as any other.
func (r *Reader) valueOf(s *scope, node html.NodeID, prefix prefix) item.Value {
	root := s.rootOfMember(r.class(node), r.Reading)
	var value item.Value
	if root.exists() {
		value.Item = r.itemAt(node, root, s.depth+1)
		if r.holds(s.node, node) {
			r.read[node] = outcome{item: value.Item, isNested: true}
		}
	}
	if value.Item != nil {
		value.Kind = item.Nested
		value.Span = value.Item.Span
	} else {
		value = r.plainValue(s, node, prefix)
	}
	if r.InnerHTML {
		detail := item.Detail{}
		if value.Detail != nil {
			detail = *value.Detail
		}
		detail.HTML = r.page.InnerHTML(node)
		value.Detail = &detail
	}
	return value
}

// holds reports whether a node is an element or lies inside it.
func (r *Reader) holds(element, node html.NodeID) bool {
	return element <= node && node < r.tree.Nodes[element].End
}

func (r *Reader) hasValues(s *scope) bool {
	says := func(c claim) bool { return c.value.Text != "" || c.value.Item != nil }
	return slices.ContainsFunc(r.claims[s.firstClaim:], says)
}

func (r *Reader) build(s *scope, span item.Span) *item.Item {
	for i := s.firstClaim; i < len(r.claims); i++ {
		r.grouper.Add(r.claims[i].name, &r.claims[i].value)
	}
	it := r.page.Items.New()
	it.Syntax = item.Microformats
	it.Vocabulary = item.MicroformatProfile
	it.Span = span
	it.Types = r.typesOf(s)
	it.Properties = r.grouper.Take(&r.page.Memory)
	return it
}
