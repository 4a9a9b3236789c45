package html

// noteCut records the elements that are open where a truncated page ends.
// After </body> the page has had its say, and those still open only lack their end tags.
func (p *parser) noteCut() {
	if !p.truncated || p.mode == afterBody || p.mode == afterAfterBody {
		return
	}
	if p.tree.Cut == nil {
		p.tree.Cut = map[Range]bool{}
	}
	for _, open := range p.open.elements[1:] {
		p.tree.Cut[p.tree.Nodes[open.node].Source] = true
	}
}

// IsCut reports whether the end of a truncated page falls inside an element, so that its content is not all there.
func (t *Tree) IsCut(n NodeID) bool { return t.Cut != nil && t.Cut[t.Nodes[n].Source] }
