package page

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page/prose"
)

// contents remembers the walks for text. One walk also finds the text of every element inside,
// which shares its string, so nested properties cost nothing more if the outer one is asked for first.
type contents struct {
	ofNode []textStart // empty until the first walk
	walks  []walk
	buffer []byte
}

// A textStart is where a node's text starts in that of a walk.
type textStart struct {
	walk   int32 // a place in contents.walks, plus 1; 0 if none has passed the node
	offset int32
}

type walk struct {
	text string
	end  html.NodeID
}

func (c *contents) reset() {
	clear(c.walks)
	c.walks = c.walks[:0]
	c.ofNode = c.ofNode[:0]
}

// TextContent returns the text of an element, as a string of the result.
// In the tidy reading it is laid out as package prose says.
// Here and below, an element that the end of a truncated page cuts has no content.
func (p *Page) TextContent(n html.NodeID) string {
	if p.Tree.IsCut(n) {
		return ""
	}
	text, ok := p.knownText(n)
	if !ok {
		text = p.walkText(n)
	}
	if p.Reading.Tidy {
		return prose.Trim(text)
	}
	return text
}

// knownText returns the text of an element that an earlier walk went through.
func (p *Page) knownText(n html.NodeID) (string, bool) {
	c := &p.contents
	node := &p.Tree.Nodes[n]
	if len(c.ofNode) == 0 || c.ofNode[n].walk == 0 || p.Reading.Tidy && prose.IsHidden(node) {
		return "", false
	}
	start := c.ofNode[n]
	outer := c.walks[start.walk-1]
	if node.End == outer.end {
		return outer.text[start.offset:], true
	}
	return outer.text[start.offset:c.ofNode[node.End].offset], true
}

func (p *Page) walkText(root html.NodeID) string {
	c := &p.contents
	if text, ok := p.Tree.PlainText(root); ok && !p.Reading.Tidy {
		return p.Strings.Of(text)
	}
	if len(c.ofNode) == 0 {
		c.ofNode = slices.Grow(c.ofNode, len(p.Tree.Nodes))[:len(p.Tree.Nodes)]
		clear(c.ofNode)
	}
	end := p.Tree.Nodes[root].End
	number := int32(len(c.walks) + 1)
	steps := 0
	c.buffer = c.buffer[:0]
	// The root keeps the start that an outer walk gave it, which is where the text before it ends.
	for id := p.stepText(root, root); id < end; id = p.stepText(id, root) {
		c.ofNode[id] = textStart{number, int32(len(c.buffer))}
		steps++
	}
	p.Work(steps + len(c.buffer))
	text := p.Strings.Of(c.buffer)
	c.walks = append(c.walks, walk{text, end})
	return text
}

// stepText appends what one node adds to the text, and returns the next.
func (p *Page) stepText(id, root html.NodeID) (next html.NodeID) {
	c := &p.contents
	if p.Reading.Tidy {
		c.buffer, next = prose.Step(c.buffer, &p.Tree, id, root)
		return next
	}
	if p.Tree.Nodes[id].Kind == html.Text {
		c.buffer = p.Tree.AppendText(c.buffer, id)
	}
	return p.Tree.Next(id)
}

// ChildText returns the text of an element's own text nodes, as a string of the result.
func (p *Page) ChildText(n html.NodeID) string {
	if p.Tree.IsCut(n) {
		return ""
	}
	p.scratch = p.Tree.AppendChildText(p.scratch[:0], n)
	return p.Strings.Of(p.scratch)
}

// InnerHTML returns the markup of an element's content.
func (p *Page) InnerHTML(n html.NodeID) string {
	if p.Tree.IsCut(n) {
		return ""
	}
	markup := p.Tree.InnerHTML(n, p.Room())
	p.Work(len(markup) + int(p.Tree.Nodes[n].End-n))
	return markup
}
