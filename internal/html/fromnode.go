package html

import (
	"strings"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/limit"
)

// FromNode replaces the tree with a copy of one from golang.org/x/net/html,
// shaped exactly as it is. The copy's source is made up, and holds only start
// tags and text. Of the options, only the limits and the mark count.
func (t *Tree) FromNode(root *xhtml.Node, options Options) error {
	t.reset([]byte{})
	parent := Root
	depth := 0
	for n := root; ; {
		id := t.copyNode(n, parent, options.Mark)
		if err := t.checkCopy(options.Limits, depth); err != nil {
			return err
		}
		if n.FirstChild != nil {
			n = n.FirstChild
			parent = id
			depth++
			continue
		}
		for n != root && n.NextSibling == nil && n.Parent != nil {
			n = n.Parent
			depth--
			t.Nodes[parent].End = NodeID(len(t.Nodes))
			parent = t.Nodes[parent].Parent
		}
		if n == root || n.NextSibling == nil {
			t.Nodes[Root].End = NodeID(len(t.Nodes))
			t.listMarked()
			return nil
		}
		n = n.NextSibling
	}
}

func (t *Tree) checkCopy(limits limit.Set, depth int) error {
	if err := limits.Check(limit.Depth, depth); err != nil {
		return err
	}
	if err := limits.Check(limit.Nodes, len(t.Nodes)); err != nil {
		return err
	}
	return limits.Check(limit.PageSize, len(t.Source))
}

var copiedValueEscaper = strings.NewReplacer("&", "&amp;", `"`, "&quot;", "\r", "&#13;")

// copyNode appends n without its children. A doctype becomes an empty text node.
func (t *Tree) copyNode(n *xhtml.Node, parent NodeID, mark string) NodeID {
	id := NodeID(len(t.Nodes))
	from := len(t.Source)
	node := Node{Parent: parent, End: id + 1, Kind: Text, Flags: verbatim}
	switch n.Type {
	case xhtml.DocumentNode:
		node.Kind = Document
	case xhtml.CommentNode:
		node.Kind = Comment
		fallthrough
	case xhtml.TextNode:
		t.Source = append(t.Source, strings.ToValidUTF8(n.Data, replacement)...)
	case xhtml.ElementNode:
		node.Kind = elementKind(n.Namespace)
		node.Tag = t.names.find([]byte(n.Data), true)
		node.Flags = 0
		if t.copyStartTag(n, mark) {
			node.Flags = Marked
		}
	}
	node.Source = Range{int32(from), int32(len(t.Source))}
	t.Nodes = append(t.Nodes, node)
	t.noteElement(id)
	return id
}

func (t *Tree) copyStartTag(n *xhtml.Node, mark string) (marked bool) {
	t.Source = append(t.Source, "<x"...)
	for _, a := range n.Attr {
		name := a.Key
		if a.Namespace != "" {
			name = a.Namespace + ":" + name
		}
		// No parser gives such a name, and it would read back as other attributes.
		if name == "" || strings.ContainsAny(name, Space+"/>") || strings.Contains(name[1:], "=") {
			continue
		}
		marked = marked || hasMark(name, mark)
		written := " " + name + `="` + copiedValueEscaper.Replace(a.Val) + `"`
		t.Source = append(t.Source, strings.ToValidUTF8(written, replacement)...)
	}
	t.Source = append(t.Source, '>')
	return marked
}

func elementKind(namespace string) Kind {
	switch namespace {
	case "svg":
		return SVGElement
	case "math":
		return MathElement
	}
	return Element
}
