package rdfa

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
)

// An xmlWriter writes the content of an element as XML that stands on its own.
//
// https://www.w3.org/TR/html-rdfa/#invalid-xmlliteral-values
type xmlWriter struct {
	*Reader
	root html.NodeID
	out  []byte
	open []openTag
}

type openTag struct {
	name     string
	end      html.NodeID
	prefixes int // the number of declarations around it
}

// xmlLiteral returns an element's content as XML, or false if that cannot be well-formed.
func (r *Reader) xmlLiteral(root html.NodeID) (string, bool) {
	const nodeCost = 32
	defer r.prefixes.keep(r.prefixes.count())
	w := xmlWriter{Reader: r, root: root}
	for id := root + 1; id < r.tree.Nodes[root].End; id++ {
		before := len(w.out)
		wellFormed := w.writeNode(id)
		w.closeBefore(id + 1)
		if !wellFormed || !r.page.Work(nodeCost+len(w.out)-before) {
			return "", false
		}
	}
	text := string(w.out)
	return text, !strings.ContainsFunc(text, isForbiddenInXML)
}

// writeNode leaves out comments, as canonical XML does.
func (w *xmlWriter) writeNode(id html.NodeID) (wellFormed bool) {
	node := &w.tree.Nodes[id]
	if node.IsElement() {
		return w.writeStartTag(id)
	}
	if node.Kind == html.Text {
		w.writeEscaped(string(w.tree.AppendText(nil, id)), "&<>\r")
	}
	return true
}

func (w *xmlWriter) writeStartTag(id html.NodeID) (wellFormed bool) {
	node := &w.tree.Nodes[id]
	name := w.tree.ProperTagName(id)
	w.open = append(w.open, openTag{name, node.End, w.prefixes.count()})
	w.page.Work(int(node.Source.To - node.Source.From))
	attributes := w.tree.Attributes(id)
	w.declareNamespaces(attributes)
	values := w.namespacesOf(node)
	for _, a := range attributes {
		values[html.ProperAttrName(node.Kind, a.Name)] = a.Value
	}
	wellFormed = w.isBound(name)
	w.out = append(w.out, "<"+name...)
	for _, name := range slices.SortedFunc(maps.Keys(values), declarationsFirst) {
		wellFormed = wellFormed && w.isBound(name)
		w.out = append(w.out, " "+name+`="`...)
		w.writeEscaped(values[name], "&<\"\t\n\r")
		w.out = append(w.out, '"')
	}
	w.out = append(w.out, '>')
	return wellFormed
}

// namespacesOf returns the declarations that an element needs, as attributes.
func (w *xmlWriter) namespacesOf(node *html.Node) map[string]string {
	declarations := map[string]string{}
	isOutermost := node.Parent == w.root
	if isOutermost {
		for prefix, namespace := range w.prefixes.declared {
			declarations[xmlnsPrefix+prefix] = namespace
		}
	}
	if !isOutermost && w.tree.Nodes[node.Parent].Kind == node.Kind {
		return declarations
	}
	switch node.Kind {
	case html.Element:
		declarations["xmlns"] = "http://www.w3.org/1999/xhtml"
	case html.SVGElement:
		declarations["xmlns"] = "http://www.w3.org/2000/svg"
		declarations["xmlns:xlink"] = xlinkNamespace
		w.prefixes.declare("xlink", xlinkNamespace)
	case html.MathElement:
		declarations["xmlns"] = "http://www.w3.org/1998/Math/MathML"
	}
	return declarations
}

const xlinkNamespace = "http://www.w3.org/1999/xlink"

func declarationsFirst(a, b string) int {
	rank := func(name string) int {
		if name == "xmlns" || strings.HasPrefix(name, xmlnsPrefix) {
			return 0
		}
		return 1
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
}

// isBound reports whether a name is one of XML's, with no prefix or a declared one.
func (w *xmlWriter) isBound(name string) bool {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		return isNCName(name)
	}
	return isNCName(local) && (prefix == "xml" || prefix == "xmlns" || w.prefixes.declared[prefix] != "")
}

// closeBefore writes the end tags of the elements that end before a node.
func (w *xmlWriter) closeBefore(id html.NodeID) {
	for len(w.open) > 0 && w.open[len(w.open)-1].end <= id {
		last := w.open[len(w.open)-1]
		w.open = w.open[:len(w.open)-1]
		w.out = append(w.out, "</"+last.name+">"...)
		w.prefixes.keep(last.prefixes)
	}
}

func (w *xmlWriter) writeEscaped(text, special string) {
	for {
		at := strings.IndexAny(text, special)
		if at < 0 {
			w.out = append(w.out, text...)
			return
		}
		w.out = append(w.out, text[:at]...)
		w.out = append(w.out, references[text[at]]...)
		text = text[at+1:]
	}
}

var references = [...]string{
	'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;",
}

func isForbiddenInXML(c rune) bool {
	return c < ' ' && c != '\t' && c != '\n' && c != '\r' || c == 0xFFFE || c == 0xFFFF
}
