package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// A Row holds the cells of one thing, by the names of their columns. A null cell is absent.
// Each [Type] says what its cells are.
type Row map[string]any

// Options say which rows a page gives.
type Options struct {
	Each   bool // a row for every thing, as on a listing or for a product's variants
	Limits limit.Set
}

// Rows returns the row of the thing that a page is about, or none if it has no such thing.
// The document must have been extracted for a table. The only error is a [*limit.Error].
func (k *Kind) Rows(doc *item.Document, options Options) ([]Row, error) {
	f := filler{kind: k, doc: doc, walker: query.NewWalker(doc, options.Limits)}
	var rows []Row
	for _, s := range f.subjects(options.Each) {
		if row := f.row(&s); len(row) > 0 {
			rows = append(rows, row)
		}
		if f.walker.Err() != nil {
			break
		}
	}
	if err := f.walker.Err(); err != nil {
		return nil, err
	}
	return rows, nil
}

// MayHaveRows is false of a document that surely gives no row, given all of its items at any depth.
// Only its meta tags and outline need be tidy.
func (k *Kind) MayHaveRows(doc *item.Document, all []*item.Item) bool {
	f := filler{kind: k, doc: doc, walker: query.NewWalker(doc, limit.Set{})}
	if len(k.types) == 0 || f.hasSign() || f.walker.Err() != nil {
		return true
	}
	for _, it := range all {
		matches := func(t query.Type) bool { return t.Matches(it) }
		if slices.ContainsFunc(k.types, matches) || slices.ContainsFunc(k.fallback.types, matches) {
			return true
		}
	}
	return false
}

// A filler makes the rows of one page.
type filler struct {
	kind   *Kind
	doc    *item.Document
	walker *query.Walker
	finds  []query.Find

	siteNames []string // once they are needed
}

// A subject is what one row is about.
type subject struct {
	own    query.Thing
	shared query.Thing  // what it inherits from: its group, or its companions
	twins  []*item.Item // see [query.Walker.Main]
	isMain bool         // the page's tags describe it too

	fallback *subject // the same thing as the kind's fallback describes it, or nil
}

func (f *filler) subjects(each bool) []subject {
	if each && len(f.kind.types) > 0 {
		if subjects := f.everySubject(); len(subjects) > 0 {
			return subjects
		}
		main := f.pageSubjects()
		return append(main, f.otherFallbacks(main)...)
	}
	return f.pageSubjects()
}

// pageSubjects returns what the page is about, if that is a thing of the kind.
func (f *filler) pageSubjects() []subject {
	main, twins := f.walker.Main(f.kind.types...)
	isDescribed := main != nil || len(f.kind.types) == 0 || f.hasSign()
	fallback := f.mainFallback(isDescribed)
	if !isDescribed && fallback == nil {
		return nil
	}
	s := f.mainSubject(main)
	s.twins = twins
	s.fallback = fallback
	return []subject{s}
}

// mainSubject narrows a group down to the variant that the page's address names, if any.
func (f *filler) mainSubject(main query.Thing) subject {
	s := subject{own: main, shared: f.itemsAt(f.kind.group, main), isMain: true}
	variants := f.itemsAt(f.kind.variants, main)
	if named := slices.DeleteFunc(variants, f.isNotThePage); len(named) == 1 {
		s = subject{own: named, shared: main, isMain: true}
	}
	s.shared = append(s.shared, f.companions(f.kind.companions)...)
	return s
}

func (f *filler) isNotThePage(variant *item.Item) bool {
	urls := []string{variant.Get("url").Text, variant.Get("offers").Item.Get("url").Text}
	return f.doc.Address == "" || !slices.Contains(urls, f.doc.Address)
}

// companions returns the items that a page often sets beside its main thing when they belong inside it,
// as an Offer is set beside a Product. One of several could be anything's, so only one that is alone counts.
func (f *filler) companions(types []query.Type) (found query.Thing) {
	for _, t := range types {
		var ofType query.Thing
		for _, it := range f.doc.Items {
			if t.Matches(it) && !slices.Contains(ofType, it.Whole()) && len(ofType) < 2 {
				ofType = append(ofType, it.Whole())
			}
		}
		if len(ofType) == 1 {
			found = append(found, ofType[0])
		}
	}
	return found
}

// everySubject returns each thing that is not a group, and each variant of those that are.
func (f *filler) everySubject() (subjects []subject) {
	things := f.walker.Things(f.kind.types...)
	thingOf := map[*item.Item]query.Thing{}
	groupOf := map[*item.Item]query.Thing{}
	isGroup := map[*item.Item]bool{}
	for _, thing := range things {
		for _, it := range thing {
			thingOf[it] = thing
		}
	}
	for _, thing := range things {
		for _, variant := range f.itemsAt(f.kind.variants, thing) {
			if own := thingOf[variant]; own != nil && own[0] != thing[0] {
				groupOf[own[0]] = thing
				isGroup[thing[0]] = true
			}
		}
		for _, group := range f.itemsAt(f.kind.group, thing) {
			if whole := thingOf[group]; whole != nil && whole[0] != thing[0] {
				groupOf[thing[0]] = whole
				isGroup[whole[0]] = true
			}
		}
	}
	for _, thing := range things {
		if !isGroup[thing[0]] {
			subjects = append(subjects, subject{own: thing, shared: groupOf[thing[0]]})
		}
	}
	return subjects
}

// itemsAt returns the items that a field, which may be nil, leads to from a thing.
func (f *filler) itemsAt(field *query.Field, thing query.Thing) (items []*item.Item) {
	if field == nil {
		return nil
	}
	for _, it := range thing {
		for _, v := range f.walker.Values(*field, item.Value{Kind: item.Nested, Item: it}) {
			if v.Item != nil {
				items = append(items, v.Item.Whole())
			}
		}
	}
	return items
}

// hasSign reports whether the page's tags say that it is about a thing of the kind.
func (f *filler) hasSign() bool {
	for _, s := range f.kind.signs {
		for _, text := range f.walker.Strings(s.field, nil) {
			isWanted := func(wanted string) bool { return strings.EqualFold(wanted, text) }
			if len(s.values) == 0 || slices.ContainsFunc(s.values, isWanted) {
				return true
			}
		}
	}
	return false
}
