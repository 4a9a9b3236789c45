package html

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const testMark = "item"

func parse(t testing.TB, page string) *Tree {
	t.Helper()
	return parseWith(t, page, Options{})
}

func parseWith(t testing.TB, page string, options Options) *Tree {
	t.Helper()
	options.Mark = testMark
	tree := new(Tree)
	if err := tree.ParseWith([]byte(page), options); err != nil {
		t.Fatal(err)
	}
	checkOrder(t, tree)
	return tree
}

// checkOrder verifies what callers rely on: tree order, each node's End, and the marked list.
func checkOrder(t testing.TB, tree *Tree) {
	t.Helper()
	path := []NodeID{Root}
	for id := Root + 1; int(id) <= len(tree.Nodes); id++ {
		for len(path) > 0 && (int(id) == len(tree.Nodes) || path[len(path)-1] != tree.Nodes[id].Parent) {
			if closed := path[len(path)-1]; tree.Nodes[closed].End != id {
				t.Fatalf("node %d ends at %d, want %d, in %q", closed, tree.Nodes[closed].End, id, tree.Source)
			}
			path = path[:len(path)-1]
		}
		path = append(path, id)
	}
	var flagged []NodeID
	marks := func(a Attribute) bool { return strings.HasPrefix(a.Name, testMark) }
	for id, node := range tree.Elements(Root) {
		if node.Flags&Marked != 0 {
			flagged = append(flagged, id)
		} else if slices.ContainsFunc(tree.Attributes(id), marks) {
			t.Fatalf("node %d is not marked in %q", id, tree.Source)
		}
	}
	if !slices.Equal(flagged, tree.Marked) {
		t.Fatalf("the marked list is %v, want %v, in %q", tree.Marked, flagged, tree.Source)
	}
}

var namespacedAttrs = strings.Fields(`xlink:actuate xlink:arcrole xlink:href xlink:role xlink:show
	xlink:title xlink:type xml:lang xml:space xmlns:xlink`)

// dump writes a tree in html5lib's notation.
func dump(tree *Tree) string {
	var out strings.Builder
	depths := make([]int, len(tree.Nodes))
	for id := Root + 1; int(id) < len(tree.Nodes); id++ {
		node := &tree.Nodes[id]
		depths[id] = depths[node.Parent] + 1
		indent := "| " + strings.Repeat("  ", depths[node.Parent])
		switch node.Kind {
		case Document:
			depths[id] = 0
		case Doctype:
			out.WriteString(indent + dumpDoctype(tree.doctype(id)) + "\n")
		case Comment:
			fmt.Fprintf(&out, "%s<!-- %s -->\n", indent, tree.AppendText(nil, id))
		case Text:
			text := tree.AppendText(nil, id)
			for _, next := range tree.Nodes[id+1:] {
				if next.Kind != Text || next.Parent != node.Parent {
					break
				}
				id++
				text = tree.AppendText(text, id)
			}
			if len(text) > 0 {
				fmt.Fprintf(&out, "%s\"%s\"\n", indent, text)
			}
		default:
			prefix := map[Kind]string{SVGElement: "svg ", MathElement: "math ", OtherElement: "other "}[node.Kind]
			fmt.Fprintf(&out, "%s<%s%s>\n", indent, prefix, tree.ProperTagName(id))
			for _, a := range dumpAttributes(tree, id) {
				fmt.Fprintf(&out, "%s  %s=\"%s\"\n", indent, a.Name, a.Value)
			}
			if node.Is(Template) {
				out.WriteString(indent + "  content\n")
				depths[id]++
			}
		}
	}
	return out.String()
}

func dumpAttributes(tree *Tree, id NodeID) []Attribute {
	attrs := tree.Attributes(id)
	kind := tree.Nodes[id].Kind
	for i, a := range attrs {
		attrs[i].Name = ProperAttrName(kind, a.Name)
		if kind != Element && slices.Contains(namespacedAttrs, a.Name) {
			attrs[i].Name = strings.Replace(a.Name, ":", " ", 1)
		}
	}
	slices.SortFunc(attrs, func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) })
	return attrs
}

func dumpDoctype(d doctype) string {
	if len(d.public)+len(d.system) == 0 {
		return fmt.Sprintf("<!DOCTYPE %s>", appendName(nil, d.name))
	}
	return fmt.Sprintf(`<!DOCTYPE %s "%s" "%s">`, appendName(nil, d.name), d.public, d.system)
}
