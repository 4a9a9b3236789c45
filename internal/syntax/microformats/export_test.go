package microformats

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// ReadEveryElement is Read without the search for roots.
func (r *Reader) ReadEveryElement(p *page.Page) {
	r.readRoots(p, func(yield func(html.NodeID) bool) {
		for node := range p.Tree.Elements(html.Root) {
			if !yield(node) {
				return
			}
		}
	})
}
