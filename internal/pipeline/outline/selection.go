package outline

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
)

// addSelection adds the values of a path such as css(span.price).
func (r *Reader) addSelection(s *paths.Selection) {
	for id := range s.Selector.Matches(&r.page.Tree, &r.page.Meter) {
		text := r.selectedText(s, id)
		if s.JSON != nil {
			r.page.Work(len(text) * len(s.JSON))
			r.addJSON(s.Name, id, gjson.Get(text, jsonPath(s.JSON)))
			continue
		}
		v := r.add(s.Name, id, text)
		switch s.Attribute {
		case "":
			v.Visible = true
			v.LaidOut = true
			v.Lang = r.page.Language(id)
		case "href", "src":
			r.page.SetURL(v)
		}
	}
}

func (r *Reader) selectedText(s *paths.Selection, id html.NodeID) string {
	tree := &r.page.Tree
	switch {
	case s.Attribute != "":
		r.page.Work(int(tree.Nodes[id].Source.To - tree.Nodes[id].Source.From))
		for _, a := range tree.Attributes(id) {
			if a.Name == s.Attribute {
				return a.Value
			}
		}
		return ""
	case s.JSON != nil:
		return r.page.ChildText(id) // as it is written, since spaces count inside strings
	case s.AsPrice && r.page.IsStruck(id):
		return ""
	case s.AsPrice:
		return r.page.PriceText(id)
	}
	return r.page.TextContent(id)
}

// jsonPath escapes the keys, since gjson's modifiers and multipaths could multiply a page's size.
func jsonPath(keys []string) string {
	escaped := make([]string, len(keys))
	for i, key := range keys {
		escaped[i] = key
		if key != "#" {
			escaped[i] = gjson.Escape(key)
		}
	}
	return strings.Join(escaped, ".")
}

// addJSON adds a string, a number or a truth value, or those in an array or in an array of arrays.
func (r *Reader) addJSON(name string, element html.NodeID, found gjson.Result) {
	for _, outer := range found.Array() { // which makes a list of one from anything else
		for _, member := range outer.Array() {
			switch member.Type {
			case gjson.Number:
				r.add(name, element, strings.Clone(member.Raw)).Kind = item.Number
			case gjson.String, gjson.True, gjson.False:
				r.add(name, element, strings.ToValidUTF8(strings.Clone(member.String()), "\uFFFD"))
			}
		}
	}
}
