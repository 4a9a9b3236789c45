package microformats

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// The value class pattern, by which some elements inside a property are the parts of its value.
//
// https://microformats.org/wiki/value-class-pattern

// valueParts returns the parts of an element's value. None lies inside another part, or inside a root.
func (r *Reader) valueParts(element html.NodeID, prefix prefix) (parts []item.Value) {
	if prefix == asURL {
		prefix = asText
	}
	for id := r.tree.Next(element); id < r.tree.Nodes[element].End && r.page.Work(nodeCost); {
		node := &r.tree.Nodes[id]
		var class []byte
		if mayHaveClass(node) {
			class = r.class(id)
		}
		next := node.End
		switch {
		case hasToken(class, "value-title") && r.tree.Attrs(id).Has(attrTitle):
			parts = append(parts, item.Value{Text: r.attr(id, attrTitle)})
		case hasToken(class, "value"):
			parts = append(parts, r.ownValue(id, prefix))
		case !rootOf(class, r.Reading).exists():
			next = r.tree.Next(id)
		}
		id = next
	}
	return parts
}

func (r *Reader) joinParts(parts []item.Value, prefix prefix) item.Value {
	joined := item.Value{Visible: true}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Text
		joined.Visible = joined.Visible && part.Visible
	}
	if prefix == asTime {
		joined.Text = assembleTime(texts)
	}
	if joined.Text == "" {
		joined.Text = strings.Trim(strings.Join(texts, ""), html.Space)
	}
	return joined
}
