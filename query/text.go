package query

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// maxListDepth covers steps in sections in a list, and ends a cycle of references.
const maxListDepth = 3

// Texts returns what stands for values where only text will do, as in a table.
//
// Text and URLs stand for themselves. A list or a section of steps gives its
// members, and an image or other media its URL. Any other item gives its text,
// name, value, price, ratingValue, url or identifier, whichever it has first,
// or else all its own text joined with commas. An item that is met twice counts once.
func (w *Walker) Texts(values []item.Value) (texts []item.Value) {
	if !slices.ContainsFunc(values, func(v item.Value) bool { return v.Item != nil }) {
		return values
	}
	seen := map[*item.Item]bool{}
	for i := range values {
		texts = w.appendTexts(texts, &values[i], 0, seen)
	}
	return texts
}

func (w *Walker) appendTexts(texts []item.Value, v *item.Value, depth int, seen map[*item.Item]bool) []item.Value {
	it := v.Item.Whole()
	if it == nil || v.Kind == item.URL {
		return append(texts, *v)
	}
	if seen[it] {
		return texts
	}
	seen[it] = true
	w.lookAt(it)
	if members := it.Values("itemListElement"); members != nil && depth < maxListDepth {
		w.cost += len(members) * entryCost
		for i := range members {
			texts = w.appendTexts(texts, &members[i], depth+1, seen)
		}
		return texts
	}
	if text := w.representative(it); text.Text != "" {
		texts = append(texts, text)
	}
	return texts
}

func (w *Walker) representative(it *item.Item) item.Value {
	names := []string{"contentUrl", "url", "text", "name", "value", "price", "ratingValue", "url"}
	if !isMedia(it) {
		names = names[2:]
	}
	for _, name := range names {
		if v := it.Get(name); v.Text != "" {
			return v
		}
	}
	target := it.Get("item").Item // of a breadcrumb
	w.lookAt(target)
	if name := target.Get("name"); name.Text != "" {
		return name
	}
	var parts []string
	for _, p := range it.Properties {
		if v := p.Values[0]; v.Item == nil && v.Text != "" {
			parts, w.cost = append(parts, v.Text), w.cost+len(v.Text)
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
