package paths

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Walker follows paths, within the limit on a result's size. One walk takes time linear in the page,
// but many items can share a large one, so a walker that has done too much finds nothing more and has an Err.
//
// The zero Walker has the default limits and no document.
type Walker struct {
	doc   *item.Document
	meter budget.Meter
	cost  int

	// These are worked out when they are first needed.
	schemes map[string]*item.Item // the page's items of meta tags
	indexes map[*item.Item]*index
	crumbs  []item.Value
	links   *backlinks
}

// NewWalker returns a walker for the items of a document, from which paths can also reach the page.
func NewWalker(doc *item.Document, limits limit.Set) *Walker {
	return &Walker{doc: doc, meter: budget.For(limits)}
}

// Cost returns the work so far, in bytes, to compare with the limit on a result's size.
func (w *Walker) Cost() int { return w.cost }

// Err returns a [*limit.Error] if the walker has stopped, and otherwise nil.
func (w *Walker) Err() error { return w.meter.Err() }

// entryCost is the cost of passing one value, property or type.
const entryCost = 16

// Charge counts work, in bytes, and reports whether the walker may go on. A caller may add its own.
func (w *Walker) Charge(cost int) bool {
	w.cost += cost
	return w.meter.Work(cost)
}

// ValueOf returns an item as a value.
func ValueOf(it *item.Item) item.Value { return item.Value{Kind: item.Nested, Item: it} }

func placedValueOf(it *item.Item) item.Value {
	return item.Value{Kind: item.Nested, Item: it, Span: it.Span}
}

// Values returns the values of a field's first path that has any.
func (w *Walker) Values(f Field, start item.Value) []item.Value {
	for _, p := range f.paths {
		if values := w.follow(p.steps, start); len(values) > 0 {
			return values
		}
	}
	return nil
}

// Strings returns the [Walker.Texts] of a field's values.
func (w *Walker) Strings(f Field, it *item.Item) []string { return w.strings(w.Values(f, ValueOf(it))) }

func (w *Walker) strings(values []item.Value) (texts []string) {
	for _, v := range w.Texts(values) {
		texts = append(texts, v.Text)
	}
	return texts
}

func (w *Walker) follow(path steps, start item.Value) []item.Value {
	if len(path) == 0 {
		return []item.Value{start}
	}
	path, start = w.skipToTags(path, start)
	values := w.take(&path[0], &start)
	for i := 1; i < len(path) && len(values) > 0; i++ {
		if len(values) == 1 {
			values = w.take(&path[i], &values[0])
			continue
		}
		var next []item.Value
		for _, v := range eachItemOnce(values) {
			next = append(next, w.take(&path[i], &v)...)
		}
		values = next
	}
	return values
}

// eachItemOnce drops the values that lead to the same item as an earlier one.
func eachItemOnce(values []item.Value) []item.Value {
	if len(values) < 2 {
		return values
	}
	seen := make(map[*item.Item]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(v item.Value) bool {
		it := v.Item.Whole()
		repeat := it != nil && seen[it]
		seen[it] = true
		return repeat
	})
}

// take returns what one step finds. The slice may be an item's own.
func (w *Walker) take(s *step, v *item.Value) []item.Value {
	if w.Err() != nil {
		return nil
	}
	it := v.Item.Whole()
	var found []item.Value
	if s.startsFromPage() {
		found = w.fromPage(s, it)
	} else if it != nil {
		found = w.find(s, it, v.Span)
	}
	if len(found) == 0 {
		found = w.standIn(s, v)
	}
	if len(found) > 0 && !w.Charge(len(found)*entryCost) {
		return nil
	}
	if s.filter == nil {
		return found
	}
	return slices.DeleteFunc(slices.Clone(found), func(v item.Value) bool { return !w.passes(&v, s.filter) })
}

func (w *Walker) find(s *step, it *item.Item, span item.Span) (found []item.Value) {
	switch {
	case s.kind == identifier && it.ID != "":
		return []item.Value{{Kind: item.URL, Text: it.ID, Span: span}}
	case s.kind == itself:
		return []item.Value{placedValueOf(it)}
	case s.kind == inverse:
		return w.holders(it, s.name)
	case s.kind == types:
		if span.Line == 0 {
			span = it.Span
		}
		for _, url := range it.Types {
			found = append(found, item.Value{Kind: item.URL, Text: url, Span: span})
		}
		return found
	}
	if exact := w.Property(it, s.name); exact != nil || s.kind != looseName {
		return exact
	}
	return w.looseProperty(it, s)
}

// isOnlyIdentifier reports whether a link is such as "#offer", which names a thing and is not where to find it.
func isOnlyIdentifier(link *item.Value) bool {
	return (link.Kind == item.Reference || link.Item != nil) && strings.Contains(link.Text, "#")
}

// standIn returns what a value gives in place of a property that it lacks.
// Pages often write a name or a URL where an item is expected, and a name in parts.
func (w *Walker) standIn(s *step, v *item.Value) []item.Value {
	isLink := v.Kind == item.URL || v.Kind == item.Reference
	switch s.name {
	case "url", "contentUrl", "@id":
		isOfUse := s.name == "@id" || !isOnlyIdentifier(v)
		if isLink && isOfUse && !strings.HasPrefix(v.Text, "_:") {
			return []item.Value{{Kind: item.URL, Text: v.Text, Detail: v.Detail, Span: v.Span}}
		}
	case "name", "text":
		if name := w.nameInParts(v.Item.Whole()); name.Text != "" && s.name == "name" {
			return []item.Value{name}
		}
		if v.Detail != nil && v.Detail.LinkText != "" {
			return []item.Value{{Text: v.Detail.LinkText, Span: v.Span}}
		}
		if !isLink && v.Kind != item.Nested {
			return []item.Value{*v}
		}
	}
	return nil
}
