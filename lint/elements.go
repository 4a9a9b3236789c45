package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about the microdata attributes of single elements.

func (c *checker) span(id html.NodeID) item.Span { return c.page.Span(c.tree.Nodes[id].Source) }

func (c *checker) checkMicrodata() {
	unscoped := c.checkScopes()
	if c.microdata != nil {
		c.checkNesting()
		c.checkElements(unscoped)
		c.checkReferences()
	}
}

// checkScopes returns the elements that were meant to be items and are not.
func (c *checker) checkScopes() (unscoped []html.NodeID) {
	for _, id := range c.tree.Marked {
		if c.tree.Nodes[id].Flags&html.Cloned != 0 || !c.page.Work(0) {
			continue
		}
		if isSound := c.checkScope(id); !isSound {
			unscoped = append(unscoped, id)
		}
	}
	return unscoped
}

func (c *checker) checkElements(unscoped []html.NodeID) {
	// The properties inside an element that only lacks itemscope go astray for that one cause.
	var astrayFrom, astrayUntil html.NodeID
	for e := range c.microdata.Elements() {
		for ; len(unscoped) > 0 && unscoped[0] <= e.Node; unscoped = unscoped[1:] {
			if end := c.tree.Nodes[unscoped[0]].End; end > astrayUntil {
				astrayFrom, astrayUntil = unscoped[0], end
			}
		}
		node := &c.tree.Nodes[e.Node]
		if node.Flags&html.Cloned != 0 || !c.page.Work(0) {
			continue
		}
		if e.Node < astrayUntil && e.Owner < astrayFrom && e.Node != astrayFrom {
			c.explained[node.Source.From] = true
		}
		c.checkRivals(e, node)
		if e.Orphan && !c.explained[node.Source.From] {
			c.reportOrphan(e)
		} else if !e.Orphan {
			c.checkElement(e, node)
		}
		if e.Node == astrayFrom {
			c.explained[node.Source.From] = true // its value is text only for want of itemscope
		}
	}
}

// checkScope checks the attributes that make an item. It reports false if the element was meant to be one and is not.
func (c *checker) checkScope(id html.NodeID) bool {
	attrs := c.tree.Attrs(id)
	names := html.Trim(c.tree.Value(attrs, microdata.AttrItemprop))
	if attrs.Has(microdata.AttrItemprop) && len(names) == 0 {
		c.add(emptyItemprop, c.span(id), c.tree.Name(id), func() words {
			return words{
				"itemprop has no name in it",
				"the element is no property, and standard readers drop an item on it",
				"name the property, or remove the attribute",
			}
		})
	}
	if !attrs.Has(microdata.AttrItemscope) {
		for _, name := range []html.AttrKey{microdata.AttrItemtype, microdata.AttrItemref, microdata.AttrItemid} {
			if attrs.Has(name) {
				if node := &c.tree.Nodes[id]; node.Is(html.Meta) || node.Is(html.Link) {
					c.harmless[node.Source.From] = true // it holds no properties that could go astray
				}
				c.add(missingItemscope, c.span(id), name.String()+" "+c.tree.Attr(id, name), func() words {
					return words{
						name.String() + " is on an element without itemscope",
						"the element is no item, so properties inside it go to the item around it, or nowhere",
						"add itemscope, or remove " + name.String(),
					}
				})
				return false
			}
		}
		return true
	}
	if attrs.Has(microdata.AttrItemtype) {
		c.checkItemtype(id, c.tree.Attr(id, microdata.AttrItemtype))
	}
	if written := c.tree.Attr(id, microdata.AttrItemid); attrs.Has(microdata.AttrItemid) {
		c.checkURL(c.span(id), "itemid", written)
		if !attrs.Has(microdata.AttrItemtype) {
			c.add(missingItemtype, c.span(id), written, func() words {
				return words{
					"itemid is on an item without itemtype",
					"an identifier has a meaning only within a vocabulary, so consumers may ignore it",
					"add itemtype, or remove itemid",
				}
			})
		}
	}
	return true
}

func (c *checker) checkItemtype(id html.NodeID, types string) {
	span := c.span(id)
	const effect = "consumers see an item with no type, and cannot tell what its properties mean"
	if strings.Trim(types, html.Space) == "" {
		c.add(invalidItemtype, span, "", func() words {
			return words{"itemtype is empty", effect, "give a type's URL, such as https://schema.org/Thing"}
		})
	}
	for written := range page.Tokens(types) {
		if weburl.IsAbsolute(written) {
			c.checkURL(span, "itemtype", written)
			continue
		}
		c.add(invalidItemtype, span, written, func() words {
			fix := "give the type's whole URL, with no spaces in it"
			if term := schemaorg.Parse(written, schemaorg.Type); term != nil {
				fix = "write " + term.URL
			}
			return words{fmt.Sprintf("the type %s is not an absolute URL", quote(written)), effect, fix}
		})
		return // a URL with a space in it gives several such parts
	}
}

func (c *checker) reportOrphan(e microdata.Element) {
	span := c.span(e.Node)
	c.harmless[span.Offset] = true // if a rich result needs the value, a profile's rule says so
	c.add(orphanProperty, span, e.Name, func() words {
		w := words{
			fmt.Sprintf("the property %s belongs to no item", quote(e.Name)),
			"no consumer sees its value",
			"put it inside an element with itemscope, or name its id in an item's itemref",
		}
		if e.IsItem {
			w.effect = "standard readers drop this whole item"
			w.fix = "remove itemprop to make it a top-level item, or put it inside its owner"
		}
		return w
	})
}

func (c *checker) checkElement(e microdata.Element, node *html.Node) {
	attrs := c.tree.Attrs(e.Node)
	// Where an item is on an SVG or MathML element, its message stands for those of its properties.
	hasForeignOwner := !e.IsItem && c.tree.Nodes[e.Owner].Kind > html.Element
	if node.Kind != html.Element && !hasForeignOwner {
		c.reportNonstandard(e, "foreign", "microdata is on an SVG or MathML element",
			"move it to an HTML element, such as a meta")
	}
	if e.Name == "" {
		return
	}
	if attrs.Has(microdata.AttrItempropReverse) {
		c.reportNonstandard(e, "reverse", "itemprop-reverse is not in the HTML standard",
			"use the inverse property, or nest the items the other way")
	}
	if !e.IsItem && node.Kind == html.Element {
		c.checkValueSource(e, node, attrs)
	}
}

// exclusiveAttributes are the attributes that exclude itemprop.
var exclusiveAttributes = map[html.Tag][]html.AttrKey{
	html.Link: {html.AttrRel},
	html.Meta: {html.AttrName, html.AttrHTTPEquiv, html.AttrCharset},
}

func (c *checker) checkRivals(e microdata.Element, node *html.Node) {
	attrs := c.tree.Attrs(e.Node)
	tag := c.tree.Name(e.Node)
	i := slices.IndexFunc(exclusiveAttributes[node.Tag], attrs.Has)
	if i >= 0 && node.Kind == html.Element && attrs.Has(microdata.AttrItemprop) {
		c.add(attributeConflict, c.span(e.Node), tag+" "+e.Name, func() words {
			return words{
				fmt.Sprintf("<%s> has both itemprop and %v", tag, exclusiveAttributes[node.Tag][i]),
				"the standard forbids that, and a consumer may honour only one",
				fmt.Sprintf("use two <%s> elements", tag),
			}
		})
	}
}

func (c *checker) checkValueSource(e microdata.Element, node *html.Node, attrs html.Attrs) {
	source, kind := microdata.ValueSource(node)
	tag := c.tree.Name(e.Node)
	hasContent := len(c.tree.Value(attrs, html.AttrContent)) > 0
	switch {
	case hasContent && !attrs.Has(source):
		// schema.org and the search engines take content on any element, and their own examples use it.
	case kind == item.Time && !attrs.Has(source):
		for range c.tree.Elements(e.Node) {
			c.reportNonstandard(e, "time", "the text of this <time> is inside other elements",
				"add a datetime attribute")
			break
		}
	case source != html.NoAttr && !attrs.Has(source):
		c.explained[node.Source.From] = true
		c.add(missingValue, c.span(e.Node), tag+" "+e.Name, func() words {
			return words{
				fmt.Sprintf("<%s> has no %v to give %s its value", tag, source, quote(e.Name)),
				"consumers see an empty string",
				fmt.Sprintf("add %v, or move itemprop to the element that has the value", source),
			}
		})
	case kind == item.URL:
		c.checkAddress(c.span(e.Node), e.Name, c.tree.Attr(e.Node, source))
	}
}

func (c *checker) reportNonstandard(e microdata.Element, what, problem, fix string) {
	c.add(nonstandard, c.span(e.Node), what+" "+e.Name, func() words {
		return words{problem, "readers that keep to the HTML standard do not see it", fix}
	})
}
