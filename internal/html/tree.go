// Package html turns UTF-8 bytes into a tree, as the HTML standard says: whole
// documents, with scripting off, in HTML's syntax or XML's.
//
// The tree is one slice of pointer-free nodes in tree order. Text and
// attributes stay as ranges of the source and are decoded when read.
package html

import (
	"iter"
	"slices"
)

// A NodeID is a node's place in tree order. A node's descendants are the IDs
// between its own and its [Node.End].
type NodeID int32

// Root is the document node. As a search result it means "none".
const Root NodeID = 0

// A Range is a half-open range of source bytes.
type Range struct{ From, To int32 }

// A Kind tells the nodes of a tree apart.
type Kind uint8

// The kinds of node. Adjacent text nodes are one run of text.
const (
	Document Kind = iota
	Doctype
	Comment
	Text
	Element // in the HTML namespace
	SVGElement
	MathElement
	OtherElement // in any other namespace, which only XHTML can give
)

// Flags record how the parser met a node.
type Flags uint8

// The flags of an element.
const (
	// Marked elements may have an attribute whose name starts with [Options.Mark].
	Marked Flags = 1 << iota
	// Cloned elements repeat the start tag of a misnested one.
	Cloned
	// Fostered nodes were moved out of a table, to just before it.
	Fostered

	// The rest say how a text node is decoded.
	withReferences // character references count
	inData         // "</>" is dropped
	withoutNUL     // NUL is dropped rather than replaced
	verbatim       // nothing is decoded
	asXML          // a reference to a control character is taken at its word
)

// A Node is one node of a [Tree].
type Node struct {
	Parent NodeID
	End    NodeID // the first node after this one's descendants; 0 while it is open
	Source Range  // an element's start tag (empty if implied), or other nodes' content
	Tag    Tag
	Kind   Kind
	Flags  Flags
	attrs  int32 // a place in attrCache.read, plus 1; 0 until the tag is read
}

// An Escape is an element that was written inside a [Marked] one, but that the
// repair of misnested markup moved out of it. Both are given as their start tags.
type Escape struct{ Element, From Range }

// A Tree is a parsed page. The zero value is ready for [Tree.Parse], which
// reuses its memory. Reading fills caches, so a Tree is for one goroutine.
type Tree struct {
	Source  []byte
	Nodes   []Node
	Marked  []NodeID // the [Marked] elements outside templates, in tree order
	Escapes []Escape
	Cut     map[Range]bool // the start tags of the elements that a truncated page ends in
	unread  int            // the bytes of Source after the parser's stop at a [Horizon]

	gaps              []Range // the long raw texts and what was skimmed, in source order
	tagged            []taggedElement
	names             tagNames
	attrs             attrCache
	merged            [2][]Range       // later <html> and <body> tags, whose attributes join the first's
	hasBase, hasTitle bool             // false spares a search
	xml               bool             // the page is well-formed XHTML
	entities          map[string]Range // those that its doctype declares
	parser            parser
	skimmer           skimmer
	spare             []Node // the other half of a reordering
	links             []links
}

func (t *Tree) reset(source []byte) {
	t.Source = source
	t.Nodes = append(t.Nodes[:0], Node{Kind: Document})
	t.Marked = t.Marked[:0]
	t.Escapes = t.Escapes[:0]
	t.Cut = nil
	t.unread = 0
	t.gaps = t.gaps[:0]
	t.tagged = t.tagged[:0]
	t.names.reset()
	t.attrs.reset()
	t.merged = [2][]Range{t.merged[0][:0], t.merged[1][:0]}
	t.hasBase, t.hasTitle = false, false
	t.xml = false
	t.entities = nil
}

// noteElement records an element that searches would otherwise not look for.
func (t *Tree) noteElement(n NodeID) {
	t.hasBase = t.hasBase || t.Nodes[n].Is(Base)
	t.hasTitle = t.hasTitle || t.Nodes[n].Is(Title)
}

// Stopped reports whether the parser stopped at a [Horizon].
func (t *Tree) Stopped() bool { return t.unread > 0 }

// Partial reports whether the tree lacks any of the page, since the parser stopped or skimmed.
func (t *Tree) Partial() bool { return t.Stopped() || t.skimmer.skimmed }

// Markup yields stretches of the source that hold every wanted tag of the tree, in order.
// It leaves out what was skimmed or not parsed, and long scripts and styles.
func (t *Tree) Markup() iter.Seq[Range] {
	return func(yield func(Range) bool) {
		var from int32
		for _, gap := range t.gaps {
			if !yield(Range{from, gap.From}) {
				return
			}
			from = gap.To
		}
		yield(Range{from, int32(len(t.Source) - t.unread)})
	}
}

// Release drops the tree's hold on its source.
func (t *Tree) Release() {
	t.Source, t.parser.src = nil, nil
	t.Nodes = t.Nodes[:0]
}

// Is reports whether the node is the HTML element with this tag.
func (n *Node) Is(tag Tag) bool { return n.Tag == tag && n.Kind == Element }

// TakesLaterTags reports whether an element may have attributes from other start tags than its own.
func (n *Node) TakesLaterTags() bool { return n.Tag == HTML || n.Tag == Body }

// IsElement reports whether the node is an element of any namespace.
func (n *Node) IsElement() bool { return n.Kind >= Element }

// Name returns an element's tag name in lower case.
func (t *Tree) Name(n NodeID) string { return t.names.name(t.Nodes[n].Tag) }

// Next returns the node after n in tree order, passing over a template's content.
func (t *Tree) Next(n NodeID) NodeID {
	if node := &t.Nodes[n]; node.Is(Template) {
		return node.End
	}
	return n + 1
}

// Elements yields the elements below n in tree order, outside templates.
func (t *Tree) Elements(n NodeID) iter.Seq2[NodeID, *Node] {
	return func(yield func(NodeID, *Node) bool) {
		for id, end := t.Next(n), t.Nodes[n].End; id < end; id = t.Next(id) {
			if node := &t.Nodes[id]; node.IsElement() && !yield(id, node) {
				return
			}
		}
	}
}

// Tagged yields the HTML elements with any of these known tags, in tree order. It passes over templates.
func (t *Tree) Tagged(tags ...Tag) iter.Seq2[NodeID, *Node] {
	return func(yield func(NodeID, *Node) bool) {
		var isWanted [knownTags + 1]bool
		for _, tag := range tags {
			isWanted[tag] = true
		}
		for _, e := range t.taggedElements() {
			if isWanted[e.tag] && !yield(e.id, &t.Nodes[e.id]) {
				return
			}
		}
	}
}

type taggedElement struct {
	id  NodeID
	tag Tag
}

// taggedElements lists what [Tree.Tagged] chooses from, once. That is far less to read than the nodes.
func (t *Tree) taggedElements() []taggedElement {
	if len(t.tagged) > 0 {
		return t.tagged
	}
	known := slices.Grow(t.tagged, len(t.Nodes))[:len(t.Nodes)]
	count := 0
	for id := 0; id < len(t.Nodes); id++ {
		node := &t.Nodes[id]
		if node.Tag == Template && node.Kind == Element {
			id = int(node.End) - 1
			continue
		}
		// Elements and text alternate by chance, so each node is written, and only counting it takes a test.
		known[count] = taggedElement{NodeID(id), min(node.Tag, knownTags)}
		if node.Kind == Element {
			count++
		}
	}
	t.tagged = known[:count]
	return t.tagged
}

// AppendChildText appends the text of n's own text nodes.
func (t *Tree) AppendChildText(dst []byte, n NodeID) []byte {
	for child := t.Next(n); child < t.Nodes[n].End; child = t.Nodes[child].End {
		if t.Nodes[child].Kind == Text {
			dst = t.AppendText(dst, child)
		}
	}
	return dst
}

// BaseHref returns the href of the first base element that has one.
func (t *Tree) BaseHref() (href string, ok bool) {
	if !t.hasBase {
		return "", false
	}
	for id := range t.Tagged(Base) {
		if t.Attrs(id).Has(AttrHref) {
			return t.Attr(id, AttrHref), true
		}
	}
	return "", false
}

// First returns the first HTML element with this tag, or [Root].
func (t *Tree) First(tag Tag) NodeID {
	if tag == Title && !t.hasTitle {
		return Root
	}
	for id := range t.Tagged(tag) {
		return id
	}
	return Root
}
