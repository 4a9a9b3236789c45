package microformats

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// textValue returns an element's content as a value.
// The tidy reading lays it out as it does any other, and takes images' descriptions only where there is nothing else.
func (r *Reader) textValue(node html.NodeID, prefix prefix) item.Value {
	if !r.Tidy {
		return item.Value{Text: r.text(node, prefix), Visible: true}
	}
	if text := r.page.TextContent(node); text != "" {
		return item.Value{Text: text, Visible: true, LaidOut: true}
	}
	return item.Value{Text: r.text(node, asText), Visible: true}
}

// text returns an element's text without scripts, styles and the white space at its ends, and with its images.
func (r *Reader) text(element html.NodeID, prefix prefix) string {
	if r.tree.IsCut(element) {
		return ""
	}
	r.buffer = r.buffer[:0]
	for id := r.tree.Next(element); id < r.tree.Nodes[element].End; {
		node := &r.tree.Nodes[id]
		next := r.tree.Next(id)
		before := len(r.buffer)
		switch {
		case node.Kind == html.Text:
			r.buffer = r.tree.AppendText(r.buffer, id)
		case node.Tag == html.Script || node.Tag == html.Style:
			next = node.End
		case node.Is(html.Img):
			r.appendImage(id, prefix)
		}
		if !r.page.Work(nodeCost + len(r.buffer) - before) {
			return ""
		}
		id = next
	}
	return r.page.Strings.Of(html.Trim(r.buffer))
}

// appendImage appends an image's description. In content it stands between spaces, and its URL will do in its place.
func (r *Reader) appendImage(image html.NodeID, prefix prefix) {
	text := r.attr(image, attrAlt)
	if prefix != asContent {
		r.buffer = append(r.buffer, text...)
		return
	}
	text = strings.Trim(text, html.Space)
	if source := r.attr(image, html.AttrSrc); source != "" && !r.tree.Attrs(image).Has(attrAlt) {
		text, _, _ = r.page.Resolve(source)
	}
	if text != "" {
		r.buffer = append(r.buffer, ' ')
		r.buffer = append(r.buffer, text...)
		r.buffer = append(r.buffer, ' ')
	}
}
