// Package query finds things in a document by what they are, whatever the syntax,
// the depth and the spelling of schema.org.
//
// A [Type] chooses items. A [Field] chooses values: it is one or more paths, and a path is a list
// of steps from item to item. For the thing that a page is about, see package table.
package query

import (
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Field names values, as in "author.name" or "cost=offers.price|offers.lowPrice".
//
// It is an optional name and "=", then paths between "|". The first path that finds anything gives the values.
//
// Each step of a path is a property's name in any letter case, or the last part of a name that is a URL.
// A step in angle brackets, such as <https://example.org/size>, is taken exactly. A type after a step, as in
// location[Place], keeps only the items of that type. A path may end in @id or @type.
//
// A path may also start from the page, whatever item it is given:
//
//	og:title, product:price:amount, dc.creator   one of its tags
//	meta:keywords                                any meta tag, by its name
//	page:title, page:h1, page:canonical ...      a part of its [item.Document.Outline]
//	itemprop:price                               a microdata property that no item owns
//	css(span.price), css(#buy)@data-sku          the text or an attribute of the elements that match
//	css(#state).json(product.price)              a value in that text, read as JSON
//
// All but the first kind need a document that was extracted with the field among its options.
type Field paths.Field

// ParseField reads a field.
func ParseField(text string) (Field, error) {
	f, err := paths.ParseField(text)
	return Field(f), err
}

// SplitFields parts a list of fields at the commas that are outside brackets.
func SplitFields(list string) []string { return paths.Split(list, ',') }

// String returns the field as it was written.
func (f Field) String() string { return paths.Field(f).String() }

// Name returns the name of the field's column: the one before its "=", or else the whole field.
func (f Field) Name() string { return paths.Field(f).Name() }

// Values returns the values at the end of the path, in page order. An item that the path reaches twice counts once.
// To reach the page from an item, use a [Walker] that has the document.
//
// Pages often give text where an item is expected, so the last step "name" also
// takes plain text or a link's text, and "url" takes a URL.
func (f Field) Values(it *item.Item) []item.Value { return new(Walker).Values(f, paths.ValueOf(it)) }

// Strings returns the [Walker.Texts] of the values at the end of the path.
func (f Field) Strings(it *item.Item) []string { return new(Walker).Strings(f, it) }

// A Walker follows fields through one document, within the limit on a result's size. Many items can share
// a large one, so a walker that has done too much finds nothing more and has an Err.
//
// The zero Walker has the default limits and no document.
type Walker paths.Walker

// NewWalker returns a walker for the items of a document, from which fields can also reach the page.
func NewWalker(doc *item.Document, limits limit.Set) *Walker {
	return (*Walker)(paths.NewWalker(doc, limits))
}

func (w *Walker) inner() *paths.Walker { return (*paths.Walker)(w) }

// Err returns a [*limit.Error] if the walker has stopped, and otherwise nil.
func (w *Walker) Err() error { return w.inner().Err() }

// Values is [Field.Values] for a field that starts at any value.
func (w *Walker) Values(f Field, start item.Value) []item.Value {
	return w.inner().Values(paths.Field(f), start)
}

// Strings is [Field.Strings].
func (w *Walker) Strings(f Field, it *item.Item) []string {
	return w.inner().Strings(paths.Field(f), it)
}

// Texts returns what stands for values where only text will do, as in a table.
//
// Text and URLs stand for themselves. A list or a section of steps gives its members, and an image or other
// media its URL. Any other item gives its text, name, headline, value, price, rating, range, address or URL,
// whichever it has first, or else all its own text joined with commas. An item that is met twice counts once.
func (w *Walker) Texts(values []item.Value) []item.Value { return w.inner().Texts(values) }

// Row returns the [Walker.Strings] of each field for one item.
//
// Fields that go through the same repeated property line up: each of its values takes the same places
// in all their cells, with "" where it has nothing for a field.
func (w *Walker) Row(fields []Field, it *item.Item) [][]string {
	inner := make([]paths.Field, len(fields))
	for i, f := range fields {
		inner[i] = paths.Field(f)
	}
	return w.inner().Row(inner, it)
}
