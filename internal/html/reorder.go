package html

import "slices"

// links are a node's neighbours during a reordering.
type links struct{ firstChild, lastChild, previous, next NodeID }

// detached is the parent of a node that has left the tree.
const detached NodeID = -1

// reorder puts the nodes in the tree order that their links give, and drops those that left the tree.
func (t *Tree) reorder(link []links) {
	old := t.Nodes
	t.Nodes = slices.Grow(t.spare[:0], len(old))
	t.spare = old

	at := Root     // in old
	parent := Root // in the new order
	for {
		id := NodeID(len(t.Nodes))
		node := old[at]
		node.Parent = parent
		node.End = id + 1
		t.Nodes = append(t.Nodes, node)
		if link[at].firstChild != Root {
			at = link[at].firstChild
			parent = id
			continue
		}
		for link[at].next == Root {
			t.Nodes[parent].End = id + 1
			at = old[at].Parent
			parent = t.Nodes[parent].Parent
			if at == Root {
				t.listMarked()
				return
			}
		}
		at = link[at].next
	}
}

func (t *Tree) listMarked() {
	t.Marked = t.Marked[:0]
	for id, node := range t.Elements(Root) {
		if node.Flags&Marked != 0 {
			t.Marked = append(t.Marked, id)
		}
	}
}

func (t *Tree) linkSiblings() []links {
	t.links = slices.Grow(t.links[:0], len(t.Nodes))[:len(t.Nodes)]
	link := t.links
	clear(link)
	for id := Root + 1; int(id) < len(t.Nodes); id++ {
		node := &t.Nodes[id]
		if node.Parent == detached {
			continue
		}
		parent := &link[node.Parent]
		previous, next := parent.lastChild, Root
		if node.Flags&Fostered != 0 {
			// An open table is its parent's last child: nothing is appended beside it.
			previous, next = link[previous].previous, previous
			link[next].previous = id
		} else {
			parent.lastChild = id
		}
		link[id].previous, link[id].next = previous, next
		if previous == Root {
			parent.firstChild = id
		} else {
			link[previous].next = id
		}
	}
	return link
}
