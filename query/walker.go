package query

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Walker follows fields, within the limit on a result's size. One walk takes time linear in the page,
// but many items can share a large one, so a walker that has done too much finds nothing more and has an Err.
//
// The zero Walker has the default limits and no document.
type Walker struct {
	doc   *item.Document
	meter budget.Meter
	cost  int

	// These are worked out when they are first needed.
	schemes map[string]*item.Item // the page's items of meta tags
	placed  map[*item.Item]place
	marks   *landmarks
}

// NewWalker returns a walker for the items of a document, from which fields can also reach the page's tags.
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

// lookAt counts a search through an item, and reports whether it may be made.
// One of ordinary size is free, since the values that lead to it are counted.
func (w *Walker) lookAt(it *item.Item) bool {
	const ordinarySize = 1024
	if it == nil {
		return w.Err() == nil
	}
	size := (len(it.Properties) + len(it.Types)) * entryCost
	for i := range it.Properties {
		size += len(it.Properties[i].Name)
	}
	return w.Charge(max(0, size-ordinarySize))
}

// Values is [Field.Values] for a field that starts at any value.
func (w *Walker) Values(f Field, start item.Value) []item.Value {
	return w.firstValues(f.paths, start)
}

// Strings is [Field.Strings].
func (w *Walker) Strings(f Field, it *item.Item) []string { return w.strings(w.Values(f, valueOf(it))) }

func (w *Walker) strings(values []item.Value) (texts []string) {
	for _, v := range w.Texts(values) {
		texts = append(texts, v.Text)
	}
	return texts
}

// firstValues returns the values of the first path that has any.
func (w *Walker) firstValues(paths []path, start item.Value) []item.Value {
	for _, p := range paths {
		if values := w.follow(p, start); len(values) > 0 {
			return values
		}
	}
	return nil
}

func (w *Walker) follow(p path, start item.Value) []item.Value {
	if len(p) == 0 {
		return []item.Value{start}
	}
	values := w.take(&p[0], &start)
	for i := 1; i < len(p) && len(values) > 0; i++ {
		if len(values) == 1 {
			values = w.take(&p[i], &values[0])
			continue
		}
		var next []item.Value
		for _, v := range eachItemOnce(values) {
			next = append(next, w.take(&p[i], &v)...)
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
	it := v.Item.Whole()
	if s.leavesItem() {
		return w.pageTags(s, it)
	}
	if !w.lookAt(it) {
		return nil
	}
	found := s.find(it, v.Span)
	if len(found) == 0 {
		found = s.standIn(v)
	}
	if len(found) > 0 && !w.Charge(len(found)*entryCost) {
		return nil
	}
	return found
}

func (w *Walker) pageTags(s *step, from *item.Item) []item.Value {
	var tags *item.Item
	switch {
	case s.kind == toScheme && from.HasType(s.name):
		tags = from
	case w.doc == nil:
	case s.kind == toOutline:
		tags = w.doc.Outline
	default:
		tags = w.schemeItem(s.name)
	}
	if tags == nil {
		return nil
	}
	return []item.Value{valueOf(tags)}
}

// schemeItem returns the first top-level item of a type.
func (w *Walker) schemeItem(scheme string) *item.Item {
	found, known := w.schemes[scheme]
	if known {
		return found
	}
	items := topLevel(w.doc)
	if i := slices.IndexFunc(items, func(it *item.Item) bool { return it.HasType(scheme) }); i >= 0 {
		found = items[i]
	}
	if w.schemes == nil {
		w.schemes = map[string]*item.Item{}
	}
	w.schemes[scheme] = found
	return found
}

// topLevel returns the page's own top-level items, whether or not some were chosen by type.
func topLevel(doc *item.Document) []*item.Item {
	if doc.Unselected != nil {
		return doc.Unselected
	}
	return doc.Items
}

func (s *step) find(it *item.Item, span item.Span) (found []item.Value) {
	switch {
	case it == nil:
		return nil
	case s.kind == identifier && it.ID != "":
		return []item.Value{{Kind: item.URL, Text: it.ID, Span: span}}
	case s.kind == types:
		for _, url := range it.Types {
			found = append(found, item.Value{Kind: item.URL, Text: url, Span: span})
		}
		return found
	}
	if exact := it.Values(s.name); exact != nil || s.kind != looseName {
		return exact
	}
	for i := range it.Properties {
		if s.matches(it.Properties[i].Name) {
			return it.Properties[i].Values
		}
	}
	return nil
}

// isOnlyIdentifier reports whether a link is such as "#offer", which names a thing and is not where to find it.
func isOnlyIdentifier(link *item.Value) bool {
	return (link.Kind == item.Reference || link.Item != nil) && strings.Contains(link.Text, "#")
}

// standIn returns what a value gives in place of a property that it lacks.
// Pages often write a name or a URL where an item is expected, and a name in parts.
func (s *step) standIn(v *item.Value) []item.Value {
	isLink := v.Kind == item.URL || v.Kind == item.Reference
	switch s.name {
	case "url", "contentUrl", "@id":
		if isLink && !strings.HasPrefix(v.Text, "_:") && (s.name == "@id" || !isOnlyIdentifier(v)) {
			return []item.Value{{Kind: item.URL, Text: v.Text, Detail: v.Detail, Span: v.Span}}
		}
	case "name", "text":
		if name := nameInParts(v.Item.Whole()); name.Text != "" && s.name == "name" {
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
