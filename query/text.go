package query

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// maxListDepth covers steps in sections in a list, and ends a cycle of references.
const maxListDepth = 3

// Texts returns the values that stand for a value where only text will do, as in a table.
//
// Text and URLs stand for themselves. A list or a section of steps gives its
// members, and an image or other media its URL. Any other item gives its text,
// name, value, price, ratingValue, url or identifier, whichever it has first,
// or else all its own text joined with commas.
func Texts(v item.Value) []item.Value {
	if v.Item == nil || v.Kind == item.URL {
		return []item.Value{v}
	}
	return appendTexts(nil, &v, 0, map[*item.Item]bool{})
}

func appendTexts(texts []item.Value, v *item.Value, depth int, seen map[*item.Item]bool) []item.Value {
	it := v.Item.Whole()
	if it == nil || v.Kind == item.URL {
		return append(texts, *v)
	}
	if seen[it] {
		return texts
	}
	seen[it] = true
	if members := it.Values("itemListElement"); members != nil && depth < maxListDepth {
		for i := range members {
			texts = appendTexts(texts, &members[i], depth+1, seen)
		}
		return texts
	}
	if text := representative(it); text.Text != "" {
		texts = append(texts, text)
	}
	return texts
}

func representative(it *item.Item) item.Value {
	names := []string{"contentUrl", "url", "text", "name", "value", "price", "ratingValue", "url"}
	if !isMedia(it) {
		names = names[2:]
	}
	for _, name := range names {
		if v := it.Get(name); v.Text != "" {
			return v
		}
	}
	if target := it.Get("item"); target.Item != nil && target.Item.Get("name").Text != "" {
		return target.Item.Get("name") // a breadcrumb
	}
	var parts []string
	for _, p := range it.Properties {
		if v := p.Values[0]; v.Item == nil && v.Text != "" {
			parts = append(parts, v.Text)
		}
	}
	if len(parts) == 0 {
		return item.Value{Kind: item.URL, Text: it.ID, Span: it.Span}
	}
	return item.Value{Text: strings.Join(parts, ", "), Span: it.Span}
}

func isMedia(it *item.Item) bool {
	return it.Syntax == item.Meta || slices.ContainsFunc(it.Types, func(url string) bool { return strings.HasSuffix(url, "Object") })
}
