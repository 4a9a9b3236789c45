// Package tidy makes items from many sites and syntaxes alike, by the schema.org vocabulary.
package tidy

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Pass is reused from one page to the next, by one goroutine at a time.
type Pass struct {
	page     *page.Page
	fragment html.Tree // for the markup in JSON-LD strings
	text     []byte
	finished map[*item.Item]bool // false while the items inside it are being tidied
	stack    []visit
}

type visit struct {
	item   *item.Item
	schema bool // its owner's names are schema.org's
	closes bool // the items inside it are done
}

// Run tidies the items of the page's document in place.
func (t *Pass) Run(p *page.Page) {
	t.page, t.finished = p, map[*item.Item]bool{}
	for _, it := range slices.Backward(p.Doc.Items) {
		t.stack = append(t.stack, visit{item: it})
	}
	for len(t.stack) > 0 && p.Work(0) {
		v := t.stack[len(t.stack)-1]
		t.stack[len(t.stack)-1], t.stack = visit{}, t.stack[:len(t.stack)-1]
		if _, seen := t.finished[v.item]; !seen {
			t.open(v)
		} else if v.closes {
			v.item.Properties, v.item.Reverse = t.withoutEmpty(v.item.Properties), t.withoutEmpty(v.item.Reverse)
			t.finished[v.item] = true
		}
	}
	p.Doc.Items = slices.DeleteFunc(p.Doc.Items, hasNothing)
	clear(t.stack)
	t.fragment.Release()
	t.page, t.finished, t.stack = nil, nil, t.stack[:0]
}

func (t *Pass) open(v visit) {
	it := v.item
	t.finished[it] = false
	t.stack = append(t.stack, visit{item: it, closes: true})
	schema := tidyTypes(it, v.schema)
	it.Properties, it.Reverse = t.tidyProperties(it.Properties, schema), t.tidyProperties(it.Reverse, schema)
}

func (t *Pass) tidyProperties(properties []item.Property, schema bool) []item.Property {
	renamed := false
	for i := range properties {
		p := &properties[i]
		name, term := tidyName(p.Name, schema)
		p.Name, renamed = name, renamed || name != p.Name
		for j := range p.Values {
			if v := &p.Values[j]; v.Kind == item.Nested {
				t.stack = append(t.stack, visit{item: v.Item, schema: schema})
			} else if t.page.Work(len(v.Text)) {
				t.tidyValue(v, term)
			}
		}
	}
	if renamed {
		return mergeNamesakes(properties)
	}
	return properties
}

// tidyTypes respells an item's types, and reports whether its short names are schema.org's.
func tidyTypes(it *item.Item, inherited bool) (schema bool) {
	schema, decided := inherited, it.Vocabulary != ""
	if _, own := schemaorg.Cut(it.Vocabulary); decided {
		if schema = own; own {
			it.Vocabulary = schemaorg.Namespace
		}
	}
	changed := false
	for i, written := range it.Types {
		url, isSchema := respell(written, schemaorg.Type)
		if term := schemaorg.Lookup(written); term != nil && term.Kind == schemaorg.Type {
			url, isSchema = term.URL, true
		}
		if !decided && (isSchema || weburl.IsAbsolute(written)) {
			schema, decided = isSchema, true
		}
		it.Types[i], changed = url, changed || url != written
	}
	if changed && len(it.Types) > 1 {
		it.Types = page.Distinct(it.Types)
	}
	return schema
}

// respell gives the preferred form of a URL on schema.org, and leaves any other as it is.
func respell(url string, kind schemaorg.Kind) (_ string, isSchema bool) {
	name, ok := schemaorg.Cut(url)
	if !ok {
		return url, false
	}
	if term := cmp.Or(schemaorg.Find(name, kind), schemaorg.Lookup(name)); term != nil {
		return term.URL, true
	}
	return schemaorg.Namespace + name, true
}

// tidyName returns a property's present name, and its term if it is schema.org's.
func tidyName(written string, schema bool) (string, *schemaorg.Term) {
	name, isURL := schemaorg.Cut(written)
	if !isURL && !schema {
		return written, nil
	} else if !isURL {
		name = written
	}
	term := schemaorg.Find(name, schemaorg.Property).Current()
	if term != nil {
		name = term.Name
	}
	if isURL && (!schema || term == nil) {
		name = schemaorg.Namespace + name
	}
	return name, term
}

// mergeNamesakes joins the properties that renaming gave one name. Pages often
// give a value under both its old and its new name, so repeats between them go.
func mergeNamesakes(properties []item.Property) []item.Property {
	type identity struct {
		property int
		text     string
		item     *item.Item
	}
	places, seen, indexed := map[string]int{}, map[identity]bool{}, map[int]int{}
	merged := properties[:0]
	for _, p := range properties {
		at, ok := places[p.Name]
		if !ok {
			places[p.Name], merged = len(merged), append(merged, p)
			continue
		}
		first := &merged[at]
		for _, v := range first.Values[indexed[at]:] {
			seen[identity{at, v.Text, v.Item}] = true
		}
		indexed[at] = len(first.Values)
		for _, v := range p.Values {
			if !seen[identity{at, v.Text, v.Item}] {
				first.Values = append(first.Values, v)
			}
		}
	}
	for at := range indexed {
		slices.SortStableFunc(merged[at].Values, func(a, b item.Value) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	}
	return merged
}

func hasNothing(it *item.Item) bool { return len(it.Properties)+len(it.Reverse) == 0 }

func (t *Pass) withoutEmpty(properties []item.Property) []item.Property {
	for i := range properties {
		kept, headless := properties[i].Values[:0], false
		for _, v := range properties[i].Values {
			// An item with only an identifier still says which thing is meant.
			if v.Kind == item.Nested && hasNothing(v.Item) && v.Item.ID == "" && t.finished[v.Item] || v.Kind != item.Nested && v.Text == "" {
				headless = headless || v.List == item.ListHead
				continue
			}
			if headless && v.List == item.ListTail {
				v.List = item.ListHead
			}
			kept, headless = append(kept, v), false
		}
		properties[i].Values = kept
	}
	return slices.DeleteFunc(properties, func(p item.Property) bool { return len(p.Values) == 0 })
}
