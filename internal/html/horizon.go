package html

// A Horizon lets the parser leave out the end of a page. The caller vouches
// that past Offset no element starts that it wants, and no base, html or body
// tag, since those reach back. The parser then stops as soon as nothing more
// could change the title, or the place or the wanted content of any element so far.
type Horizon struct {
	Offset int
	// WantsContent is asked about the open elements that are [Marked].
	WantsContent func(Attrs) bool
}

// settled reports whether the parser may stop here. If not, it says when to ask again.
func (p *parser) settled() bool {
	// Asking costs a walk, so the wait grows with that, which keeps the whole linear.
	const leastWait, bytesPerStep = 256, 8
	steps, t := len(p.formatting), p.tree
	pending := func(id NodeID) bool {
		node := &t.Nodes[id]
		if steps++; node.Flags&Marked == 0 {
			return node.Is(Picture) // its images stand in for each other
		}
		steps += int(node.Source.To - node.Source.From)
		return node.Is(Picture) || len(t.mergedTags(node)) > 0 || p.horizon.WantsContent(t.readAttrs(node.Source, nil))
	}

	// A frameset could still replace the body, and a formatting element be cloned or move others.
	unsettled := p.framesetOK || !p.hasTitle
	for _, entry := range p.formatting {
		unsettled = unsettled || entry.node != Root
	}
	// Content goes into the open elements, and into those that misnesting took off the stack around them.
	for _, e := range p.open.elements {
		unsettled = unsettled || pending(e.node)
	}
	for id := p.open.top.node; p.disordered && !unsettled && id != Root; id = t.Nodes[id].Parent {
		unsettled = pending(id)
	}
	p.horizon.Offset = min(p.pos+leastWait+bytesPerStep*steps, len(p.src))
	return !unsettled
}
