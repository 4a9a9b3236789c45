package microformats

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// ReadEveryElement is Read without the search for roots.
func (r *Reader) ReadEveryElement(p *page.Page) {
	var elements []html.NodeID
	for node := range p.Tree.Elements(html.Root) {
		elements = append(elements, node)
	}
	r.readRoots(p, elements)
}
