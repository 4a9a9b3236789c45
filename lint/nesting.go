package lint

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
)

// The rule about markup whose tree is not the one that its author saw.

func (c *checker) checkNesting() {
	var elements []microdata.Element
	items := map[html.Range]bool{}
	for e := range c.microdata.Elements() {
		node := &c.tree.Nodes[e.Node]
		if node.Flags&html.Cloned != 0 {
			if !c.explained[node.Source.From] {
				c.reportClone(e, node)
			}
			continue
		}
		elements = append(elements, e)
		if e.IsItem && len(c.tree.Escapes) > 0 {
			items[node.Source] = true
		}
	}
	c.checkEscapes(elements, items)
	for _, e := range elements {
		if e.IsItem && c.tree.Nodes[e.Node].Is(html.P) {
			c.checkParagraph(elements, e.Node)
		}
	}
}

func (c *checker) reportClone(e microdata.Element, node *html.Node) {
	tag := c.tree.Name(e.Node)
	c.explained[node.Source.From] = true
	c.add(misnested, c.span(e.Node), tag+" "+e.Name, func() words {
		what := "this item"
		if e.Name != "" {
			what = "the property " + quote(e.Name)
		}
		return words{
			fmt.Sprintf("<%s> is not closed where it should be, so the parser repeats it", tag),
			"consumers see " + what + " more than once, with its content split",
			fmt.Sprintf("put </%s> before the end of the element around it, and around whole blocks only", tag),
		}
	})
}

// checkEscapes finds the properties that left a table, or an inline element that was closed too early.
func (c *checker) checkEscapes(elements []microdata.Element, items map[html.Range]bool) {
	escaped := map[html.Range]html.Range{}
	for _, escape := range c.tree.Escapes {
		if items[escape.From] {
			escaped[escape.Element] = escape.From
		}
	}
	if len(escaped) == 0 {
		return
	}
	for id, node := range c.tree.Elements(html.Root) {
		if from, ok := escaped[node.Source]; ok && node.Flags&html.Cloned == 0 {
			const fix = "put it in a table cell, and close elements in the order they were opened"
			c.reportMoved(elements, id, node.End, from, fix)
		}
	}
}

// hasParagraphItem reports whether [checker.checkParagraph] may have to look past the page's last property.
func hasParagraphItem(p *page.Page) bool {
	return slices.ContainsFunc(p.Tree.Marked, func(id html.NodeID) bool {
		return p.Tree.Nodes[id].Is(html.P) && p.Tree.Attrs(id).Has(microdata.AttrItemscope)
	})
}

// checkParagraph finds the properties after a block that ended an item's <p>.
// The </p> that the author wrote then makes an empty paragraph, which shows where the item was meant to end.
func (c *checker) checkParagraph(elements []microdata.Element, p html.NodeID) {
	nodes := c.tree.Nodes
	next := nodes[p].End
	parentEnd := nodes[nodes[p].Parent].End
	if next == parentEnd || !nodes[next].IsElement() {
		return
	}
	from, to := nodes[next-1].Source.To, nodes[next].Source.From
	if from > to || bytes.Contains(bytes.ToLower(c.tree.Source[from:to]), []byte("</p")) {
		return
	}
	for id := next; id < parentEnd; id = nodes[id].End {
		switch node := &nodes[id]; {
		case !node.Is(html.P):
		case node.Source.From == node.Source.To:
			c.reportMoved(elements, next, id, nodes[p].Source, "make the item a <div>: a <p> cannot hold blocks")
			return
		case c.tree.Attrs(id).Has(microdata.AttrItemscope):
			return // its own search covers what follows, so no node is passed twice
		}
	}
}

// reportMoved gives one message for the properties in a range of nodes
// that were written inside the item with this start tag.
func (c *checker) reportMoved(elements []microdata.Element, from, to html.NodeID, itemTag html.Range, fix string) {
	first, _ := slices.BinarySearchFunc(elements, from, func(e microdata.Element, id html.NodeID) int {
		return int(e.Node - id)
	})
	reported := false
	for _, e := range elements[first:] {
		if e.Node >= to || !c.page.Work(1) {
			return
		}
		if e.Name == "" || e.Owner >= from {
			continue
		}
		c.explained[c.tree.Nodes[e.Node].Source.From] = true
		if !reported {
			reported = true
			c.add(misnested, c.span(e.Node), c.tree.Name(e.Node)+" "+e.Name, func() words {
				owner := c.page.Span(itemTag)
				return words{
					fmt.Sprintf("the parser moves the property %s out of the item at %v", quote(e.Name), owner),
					"consumers see it on the item around that one, or not at all",
					fix,
				}
			})
		}
	}
}
