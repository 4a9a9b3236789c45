package html

// A Horizon lets the parser leave out parts of a page. The caller vouches that past Offset no element
// starts that it wants, and none of [ReachingBack]. The parser then stops as soon as nothing more could
// change the title, or the place or the wanted content of any element so far.
type Horizon struct {
	Offset       int
	WantsContent func(Open) bool

	// NextWanted, if set, lets the parser also skim what comes before Offset. It returns an offset in the first wanted
	// start tag between two offsets, or any that is earlier. If there is none, it returns to.
	// It may leave out the tags in wanted content, and those around a wanted one.
	NextWanted func(from, to int) int
}

// ReachingBack returns words of which one is in every tag that can change what came before it.
// A template can too, but only where there is a marker, and the parser never stops after one.
func ReachingBack() []string { return []string{"<base", "<html", "<body"} }

// An Open is an element whose end the parser has not reached.
type Open struct {
	*Node
	parser *parser
}

// Attrs is [Tree.Attrs].
func (o Open) Attrs() Attrs {
	tree := o.parser.tree
	merged := tree.mergedTags(o.Node)
	o.parser.askingCost += int(o.Source.To - o.Source.From)
	for _, tag := range merged {
		o.parser.askingCost += int(tag.To - tag.From)
	}
	return tree.attrsOf(o.Node)
}

// Value is [Tree.Value].
func (o Open) Value(attrs Attrs, name AttrKey) []byte { return o.parser.tree.Value(attrs, name) }

// settled reports whether the parser may stop here. If not, it says when to ask again.
func (p *parser) settled() bool {
	// Asking costs a walk, so the wait grows with that, which keeps the whole linear.
	const leastWait, bytesPerStep = 256, 8
	p.askingCost = len(p.formatting)
	unsettled := p.mayRearrange() || p.wantsOpenContent()
	p.horizon.Offset = min(p.pos+leastWait+bytesPerStep*p.askingCost, len(p.src))
	return !unsettled
}

// mayRearrange reports whether a frameset could still replace the body, a title come first,
// a template replace a marker, or a formatting element be cloned or move others.
func (p *parser) mayRearrange() bool {
	if p.framesetOK || !p.hasTitle || p.hasMarkers {
		return true
	}
	for _, entry := range p.formatting {
		if entry.node != Root {
			return true
		}
	}
	return false
}

// wantsOpenContent asks about every element that content can still go into:
// the open ones, and those that misnesting took off the stack around them.
func (p *parser) wantsOpenContent() bool {
	for _, e := range p.open.elements {
		if p.wantsContent(e.node) {
			return true
		}
	}
	for id := p.open.top.node; p.disordered && id != Root; id = p.tree.Nodes[id].Parent {
		if p.wantsContent(id) {
			return true
		}
	}
	return false
}

func (p *parser) wantsContent(id NodeID) bool {
	p.askingCost++
	node := &p.tree.Nodes[id]
	return node.IsElement() && p.horizon.WantsContent(Open{node, p})
}
