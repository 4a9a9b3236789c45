package html

import (
	"bytes"
	"cmp"
	"slices"
)

// A page that is streamed out of order leaves a marker, <?marker name="x">, or a placeholder
// between <?start name="x"> and <?end>. A later <template for="x">, a patch, replaces it.
//
// A browser applies each patch as it meets it. Here they are applied in the same order once the page is
// read, which comes to the same: a patch reaches only into its own parent, where all before it is closed.
// Markers are comments in the tree, as are all processing instructions.

// target returns the name of the processing instruction that a comment was written as, and what follows it.
func (t *Tree) target(comment Range) (target string, data Range) {
	text := t.Source[comment.From:comment.To]
	if !bytes.HasPrefix(text, []byte("?")) || t.Source[comment.From-1] != '<' {
		return "", Range{}
	}
	text = bytes.TrimSuffix(text[1:], []byte("?"))
	for _, target := range [...]string{"marker", "start", "end"} {
		rest, ok := bytes.CutPrefix(text, []byte(target))
		if ok && (len(rest) == 0 || IsSpace(rest[0]) || rest[0] == '?') {
			from := comment.From + int32(len("?")+len(target))
			return target, Range{from, from + int32(len(rest))}
		}
	}
	return "", Range{}
}

func (t *Tree) targetOf(n NodeID) string {
	if t.Nodes[n].Kind != Comment {
		return ""
	}
	target, _ := t.target(t.Nodes[n].Source)
	return target
}

// markerName returns the name of a marker or a start, or "". Its attributes must be written as in XML.
func (t *Tree) markerName(comment Range) (marker string) {
	target, data := t.target(comment)
	if target == "" || target == "end" {
		return ""
	}
	src := t.Source[:data.To]
	seen := map[string]bool{}
	for at := int(data.From); skipSpace(src, at) < len(src); {
		written, value, next := nextAttr(src, at)
		name := string(src[written.From:written.To])
		spaced := int(written.From) > at && int(written.From) == skipSpace(src, at)
		quoted := value.From > 0 && int(value.To) == next-1
		if !spaced || !quoted || seen[name] || bytes.IndexByte(src[value.From:value.To], '<') >= 0 {
			return ""
		}
		seen[name] = true
		if name == "name" {
			marker = string(t.appendValue(nil, value))
		}
		at = next
	}
	return marker
}

// A patcher works on the links between nodes, before they are put in tree order.
type patcher struct {
	*parser
	links   []links
	markers map[string][]NodeID // by name, those that the page has had so far
}

func (p *parser) applyPatches(links []links) {
	t := p.tree
	var steps []NodeID
	for i := range t.Nodes {
		if id := NodeID(i); t.Nodes[id].Is(Template) || t.targetOf(id) != "" {
			steps = append(steps, id)
		}
	}
	// Comments after the body were inserted last.
	slices.SortFunc(steps, func(a, b NodeID) int { return cmp.Compare(t.Nodes[a].Source.From, t.Nodes[b].Source.From) })

	patcher := patcher{p, links, map[string][]NodeID{}}
	for _, id := range steps {
		source := t.Nodes[id].Source
		switch {
		case p.meter.Err() != nil:
			return
		case t.Nodes[id].Kind == Element:
			patcher.apply(id, string(t.Value(t.readAttrs(source, nil), AttrFor)))
		default:
			if name := t.markerName(source); name != "" {
				patcher.markers[name] = append(patcher.markers[name], id)
			}
		}
	}
}

// apply moves a template's content to its marker. Without one, it stays an ordinary template.
func (p *patcher) apply(template NodeID, name string) {
	nodes := p.tree.Nodes
	scope := nodes[template].Parent
	if scope == detached {
		return
	}
	if nodes[scope].Is(Body) && nodes[scope].Parent != detached {
		scope = nodes[scope].Parent
	}
	marker := p.findMarker(name, scope)
	if marker == Root {
		return
	}
	p.markers[name] = slices.DeleteFunc(p.markers[name], func(id NodeID) bool { return id == marker })
	p.unlink(template)
	if p.tree.targetOf(marker) == "start" {
		p.removePlaceholder(marker, template)
	}
	for child := p.links[template].firstChild; child != Root; child = p.links[template].firstChild {
		p.unlink(child)
		p.linkBefore(child, marker)
	}
	p.unlink(marker)
}

// findMarker returns the first marker with a name, in tree order, within a scope, or [Root].
func (p *patcher) findMarker(name string, scope NodeID) NodeID {
	var first []NodeID
	for _, marker := range p.markers[name] {
		path := p.pathFrom(scope, marker)
		if path != nil && (first == nil || p.precedes(path, first)) {
			first = path
		}
	}
	if first == nil {
		return Root
	}
	return first[len(first)-1]
}

// pathFrom returns the nodes from below scope down to a node, or nil if it is not within scope or is in a template.
func (p *patcher) pathFrom(scope, node NodeID) (path []NodeID) {
	for ; node != scope; node = p.tree.Nodes[node].Parent {
		p.spend(1)
		if node == Root || node == detached || p.tree.Nodes[node].Is(Template) {
			return nil
		}
		path = append(path, node)
	}
	slices.Reverse(path)
	return path
}

// precedes compares the paths to two different comments.
func (p *patcher) precedes(a, b []NodeID) bool {
	for a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	// Walking on from both at once is as short as the distance between them.
	for afterA, afterB := a[0], b[0]; ; afterA, afterB = p.links[afterA].next, p.links[afterB].next {
		p.spend(1)
		switch {
		case afterA == b[0], afterB == Root:
			return true
		case afterB == a[0], afterA == Root, p.meter.Err() != nil:
			return false
		}
	}
}

// removePlaceholder removes what follows a start, up to and with its end. Nodes that came after the template stay.
func (p *patcher) removePlaceholder(start, template NodeID) {
	nodes := p.tree.Nodes
	for node, depth := p.links[start].next, 1; node != Root && depth > 0; {
		p.spend(1)
		next := p.links[node].next
		isEarlierComment := nodes[node].Kind == Comment && nodes[node].Source.From < nodes[template].Source.From
		if node < template || isEarlierComment {
			switch p.tree.targetOf(node) {
			case "start":
				depth++
			case "end":
				depth--
			}
			p.unlink(node)
		}
		node = next
	}
}

func (p *patcher) unlink(node NodeID) {
	link, parent := p.links[node], &p.links[p.tree.Nodes[node].Parent]
	if link.previous == Root {
		parent.firstChild = link.next
	} else {
		p.links[link.previous].next = link.next
	}
	if link.next != Root {
		p.links[link.next].previous = link.previous
	}
	p.tree.Nodes[node].Parent = detached
}

func (p *patcher) linkBefore(node, next NodeID) {
	parent, previous := p.tree.Nodes[next].Parent, p.links[next].previous
	p.tree.Nodes[node].Parent = parent
	p.links[node].previous, p.links[node].next = previous, next
	p.links[next].previous = node
	if previous == Root {
		p.links[parent].firstChild = node
	} else {
		p.links[previous].next = node
	}
}
