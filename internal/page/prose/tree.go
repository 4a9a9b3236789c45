package prose

import "github.com/itemgraph/itemgraph/internal/html"

// IsHidden reports whether an element's content is not part of the text around it.
func IsHidden(n *html.Node) bool {
	return n.Tag == html.Script || n.Tag == html.Style || n.Tag == html.Noscript
}

// Step is one step of a walk below root: it appends what one node adds to the text, and returns the next node.
func Step(text []byte, tree *html.Tree, id, root html.NodeID) (_ []byte, next html.NodeID) {
	nodes := tree.Nodes
	next = tree.Next(id)
	if id != root && IsHidden(&nodes[id]) {
		next = nodes[id].End
	} else if nodes[id].Kind == html.Text {
		text = Collapse(tree.AppendText(text, id), len(text))
	}
	// A block starts here, or ends before the next node.
	for at := id; at != root && (at == id || nodes[at].End <= next); at = nodes[at].Parent {
		if nodes[at].IsBlock() {
			return breakLine(text), next
		}
	}
	return text, next
}
