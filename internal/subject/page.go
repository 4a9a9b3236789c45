package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Page answers questions about one document, which should be tidy and have its outline.
// It is for one goroutine, and its answers count for nothing once its walker has an error.
type Page struct {
	Walker *paths.Walker

	doc                *item.Document
	address, canonical location
	comparer           Comparer

	// These are worked out when they are first needed.
	byTypes   []typeGroup
	places    map[*item.Item]place
	titles    *titles
	around    *surroundings
	siteNames []string
}

// NewPage returns the page of a document.
func NewPage(doc *item.Document, limits limit.Set) *Page {
	p := &Page{Walker: paths.NewWalker(doc, limits), doc: doc}
	if doc.Address != "" {
		base, _ := weburl.NewBase(doc.Address) // which spells it as the page's own URLs are spelled
		p.address = locationOf(base.String())
	}
	for _, stated := range [...]string{doc.Outline.Get(item.PageCanonical).Text, p.openGraph("url")} {
		l := locationOf(stated)
		// Some templates give the home page as the canonical URL of every page.
		isSlip := l.isHome() && p.address.isKnown && p.address.path != ""
		if l.isKnown && !isSlip {
			p.canonical = l
			break
		}
	}
	return p
}

func (p *Page) openGraph(name string) string {
	return p.Walker.Get(p.Walker.Scheme(item.OpenGraph), name).Text
}

// location returns where the page is, or failing that where it says that it is.
func (p *Page) location() *location {
	if p.address.isKnown {
		return &p.address
	}
	return &p.canonical
}

// Is reports whether an item has one of these types of schema.org, or a subtype.
func (p *Page) Is(it *item.Item, typeNames ...string) bool {
	return slices.ContainsFunc(typeNames, func(name string) bool { return p.Walker.IsA(it, schemaorg.Lookup(name)) })
}

// has reports whether an item has any of these properties.
func (p *Page) has(it *item.Item, properties ...string) bool {
	return slices.ContainsFunc(properties, func(name string) bool { return p.Walker.Property(it, name) != nil })
}

// itemsAt returns the items that a field, which may be nil, leads to from an item.
func (p *Page) itemsAt(field *query.Field, owner *item.Item) (items []*item.Item) {
	if field == nil {
		return nil
	}
	for _, v := range p.Walker.Values(paths.Field(*field), paths.ValueOf(owner)) {
		if v.Item != nil {
			items = append(items, v.Item.Whole())
		}
	}
	return items
}

func (p *Page) strings(field query.Field, it *item.Item) []string {
	return p.Walker.Strings(paths.Field(field), it)
}

// filtered returns the members of a list that pass a test, and leaves the list as it is.
func filtered[T any](list []T, passes func(T) bool) (kept []T) {
	for _, member := range list {
		if passes(member) {
			kept = append(kept, member)
		}
	}
	return kept
}

func every[T any](list []T, passes func(T) bool) bool {
	return !slices.ContainsFunc(list, func(member T) bool { return !passes(member) })
}

// maxCompared bounds the values, types and items that are compared with each other, which keeps time linear.
// Real pages have one or two.
const maxCompared = 8

func leading[T any](list []T) []T { return list[:min(len(list), maxCompared)] }
