package microformats

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// imply gives a modern root the name, photo and URL that its markup stands for, where it has nothing of their sort.
//
// https://microformats.org/wiki/microformats2-parsing#parsing_for_implied_properties
func (r *Reader) imply(s *scope) {
	if s.hasRoots {
		return
	}
	explicit := r.claims[s.firstClaim:]
	lacks := func(name string, sorts ...prefix) bool {
		isLike := func(c claim) bool { return c.name == name || slices.Contains(sorts, c.prefix) }
		return !slices.ContainsFunc(explicit, isLike)
	}
	if lacks("name", asText, asContent) {
		r.addImplied("name", r.impliedName(s.node))
	}
	if lacks("photo", asURL) {
		r.implyLink(s.node, "photo", "img", "object")
	}
	if lacks("url", asURL) {
		r.implyLink(s.node, "url", "a", "area")
	}
}

func (r *Reader) addImplied(name string, value item.Value) {
	r.page.Spend(1, len(name)+len(value.Text))
	r.claims = append(r.claims, claim{property: property{name: name}, value: value})
}

// impliedName returns the description of the root, its only child or that one's only child, or else the root's text.
func (r *Reader) impliedName(root html.NodeID) item.Value {
	const generations = 3
	node := root
	for i := 0; i < generations && node != html.Root; i++ {
		description := html.NoAttr
		switch r.name(node) {
		case "img", "area":
			description = attrAlt
		case "abbr":
			description = attrTitle
		}
		if text := r.attr(node, description); text != "" {
			return r.placed(item.Value{Text: strings.Trim(text, html.Space)}, node)
		}
		node = r.onlyChild(node, "")
	}
	return r.placed(r.textValue(root, asText), root)
}

// implyLink takes the link of the root if that has one of the tags.
// Or else it takes that of the only such child of the root, or of the root's only child.
func (r *Reader) implyLink(root html.NodeID, name string, tags ...string) {
	candidates := make([]html.NodeID, 0, 5)
	if slices.Contains(tags, r.name(root)) {
		candidates = append(candidates, root)
	}
	for _, parent := range []html.NodeID{root, r.onlyChild(root, "")} {
		for i := 0; i < len(tags) && parent != html.Root; i++ {
			candidates = append(candidates, r.onlyChild(parent, tags[i]))
		}
	}
	for _, node := range candidates {
		if node == html.Root {
			continue
		}
		if link, ok := r.link(node); ok {
			r.addImplied(name, r.urlValue(node, link))
			return
		}
	}
}

// onlyChild returns an element's child with a tag, or with any if that is "".
// It returns [html.Root] unless there is exactly one.
func (r *Reader) onlyChild(parent html.NodeID, tag string) html.NodeID {
	only := html.Root
	for child := r.tree.Next(parent); child < r.tree.Nodes[parent].End; child = r.tree.Nodes[child].End {
		if !isElement(&r.tree.Nodes[child]) || tag != "" && r.name(child) != tag {
			continue
		}
		if only != html.Root {
			return html.Root
		}
		only = child
	}
	return only
}
