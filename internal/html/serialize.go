package html

import "strings"

var (
	textEscaper  = strings.NewReplacer("&", "&amp;", "\u00A0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	valueEscaper = strings.NewReplacer("&", "&amp;", "\u00A0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// InnerHTML returns the markup of an element's content, as a browser's innerHTML
// does. It stops soon after the result passes maxSize bytes.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
func (t *Tree) InnerHTML(n NodeID, maxSize int) string {
	var out strings.Builder
	for id := n + 1; id < t.Nodes[n].End && out.Len() <= maxSize; id++ {
		t.writeOpening(&out, id)
		for closed := id; closed != n && t.Nodes[closed].End == id+1; closed = t.Nodes[closed].Parent {
			node := &t.Nodes[closed]
			isVoid := node.Kind == Element && node.Tag.category()&void != 0
			if node.IsElement() && !isVoid {
				out.WriteString("</" + t.ProperTagName(closed) + ">")
			}
		}
	}
	return out.String()
}

func (t *Tree) writeOpening(out *strings.Builder, id NodeID) {
	switch node := &t.Nodes[id]; {
	case node.Kind == Comment:
		out.WriteString("<!--" + string(t.AppendText(nil, id)) + "-->")
	case node.Kind == Text && t.Nodes[node.Parent].holdsRawText():
		out.Write(t.AppendText(nil, id))
	case node.Kind == Text:
		out.WriteString(textEscaper.Replace(string(t.AppendText(nil, id))))
	case node.IsElement():
		out.WriteString("<" + t.ProperTagName(id))
		for _, a := range t.Attributes(id) {
			out.WriteString(" " + ProperAttrName(node.Kind, a.Name) + `="` + valueEscaper.Replace(a.Value) + `"`)
		}
		out.WriteByte('>')
	}
}

func (n *Node) holdsRawText() bool {
	switch n.Tag {
	case Style, Script, XMP, Iframe, Noembed, Noframes, Plaintext:
		return n.Kind == Element
	}
	return false
}
