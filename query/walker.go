package query

import (
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// A Walker follows fields and keeps count of the work. One walk takes time linear
// in the page, but many items can share a large one, so a program that walks
// from every item of an untrusted page should stop once [Walker.Cost] is too high.
//
// The zero Walker is ready to use.
type Walker struct{ cost int }

// Cost returns the work so far, in bytes, to compare with the limit on a result's size.
func (w *Walker) Cost() int { return w.cost }

// entryCost is the cost of passing one value, property or type.
const entryCost = 16

// lookAt counts a search through an item. One of ordinary size is free, since the values that lead to it are counted.
func (w *Walker) lookAt(it *item.Item) {
	if it == nil {
		return
	}
	const ordinary = 1024
	size := (len(it.Properties) + len(it.Types)) * entryCost
	for i := range it.Properties {
		size += len(it.Properties[i].Name)
	}
	w.cost += max(0, size-ordinary)
}

// Values is [Field.Values] for a path that starts at any value.
func (w *Walker) Values(f Field, start item.Value) []item.Value {
	values := []item.Value{start}
	for i := range f.steps {
		if len(values) == 1 {
			values = w.take(&f.steps[i], &values[0])
			continue
		}
		var next []item.Value
		seen := make(map[*item.Item]bool, len(values))
		for j := range values {
			if it := values[j].Item.Whole(); it == nil || !seen[it] {
				seen[it], next = true, append(next, w.take(&f.steps[i], &values[j])...)
			}
		}
		values = next
	}
	return values
}

// take returns what one step finds. The slice may be an item's own.
func (w *Walker) take(s *step, v *item.Value) []item.Value {
	it := v.Item.Whole()
	w.lookAt(it)
	if found := s.find(it, v.Span); len(found) > 0 {
		w.cost += len(found) * entryCost
		return found
	}
	isURL := v.Kind == item.URL || v.Kind == item.Reference && !strings.HasPrefix(v.Text, "_:")
	switch {
	case v.Kind == item.Nested:
	case isURL && (s.name == "url" || s.name == "contentUrl" || s.name == "@id"):
		return []item.Value{{Kind: item.URL, Text: v.Text, Detail: v.Detail, Span: v.Span}}
	case s.name != "name" && s.name != "text":
	case v.Detail != nil && v.Detail.LinkText != "":
		return []item.Value{{Text: v.Detail.LinkText, Span: v.Span}}
	case v.Kind != item.URL && v.Kind != item.Reference:
		return []item.Value{*v}
	}
	return nil
}

func (s *step) find(it *item.Item, span item.Span) (found []item.Value) {
	switch {
	case it == nil:
		return nil
	case s.name == "@id" && it.ID != "":
		return []item.Value{{Kind: item.URL, Text: it.ID, Span: span}}
	case s.name == "@type":
		for _, url := range it.Types {
			found = append(found, item.Value{Kind: item.URL, Text: url, Span: span})
		}
		return found
	}
	if found = it.Values(s.name); found != nil || s.exact {
		return found
	}
	for _, p := range it.Properties {
		if name := p.Name[strings.LastIndexAny(p.Name, "/#")+1:]; strings.EqualFold(name, s.name) || name == s.current && name != "" {
			return p.Values
		}
	}
	return nil
}

// Strings is [Field.Strings].
func (w *Walker) Strings(f Field, it *item.Item) (texts []string) {
	for _, v := range w.Texts(w.Values(f, item.Value{Kind: item.Nested, Item: it})) {
		texts = append(texts, v.Text)
	}
	return texts
}
