// Package item is the model of what a page says: a document of items, whose
// properties have values, each with its place in the source.
package item

import "slices"

// An Item is a thing that a page describes.
//
// Several values may share one Item, and items may form a cycle, so a program
// that follows [Value.Item] by recursion should prefer [Document.All].
type Item struct {
	Types      []string   // as written, without repeats
	ID         string     // its global identifier, or ""
	IRI        string     // the identifier as RDF spells it, or "" for a blank node
	Properties []Property // by first appearance; no two share a name
	Reverse    []Property // properties of which this item is the value
	Span       Span
	// Vocabulary is the IRI that the item's short names extend, if its syntax
	// says so. In microdata it is "", and the RDF mapping derives one from Types.
	Vocabulary string
	Syntax     Syntax
	Aside      bool  // it is written in an aside element; this is read only for fields and tables
	Merged     *Item // see [Item.Whole]
}

// A Property is a name and its values in page order. It has at least one value.
type Property struct {
	Name   string
	Values []Value
	Span   Span // of the name, where that is written apart from the values, as a key in JSON-LD is
}

// Values returns the values of the property with exactly this name.
func (it *Item) Values(name string) []Value {
	if it == nil {
		return nil
	}
	for i := range it.Properties {
		if it.Properties[i].Name == name {
			return it.Properties[i].Values
		}
	}
	return nil
}

// Get returns the first value of a property, or the zero Value. A nil Item has
// no properties, so calls chain: it.Get("author").Item.Get("name").Text.
func (it *Item) Get(name string) Value {
	if values := it.Values(name); len(values) > 0 {
		return values[0]
	}
	return Value{}
}

// HasType reports whether the item has exactly this type.
func (it *Item) HasType(url string) bool { return it != nil && slices.Contains(it.Types, url) }

// Whole returns the item together with what the page says of the same thing
// elsewhere, under the same identifier. That is nearly always the item itself.
func (it *Item) Whole() *Item {
	if it == nil || it.Merged == nil {
		return it
	}
	return it.Merged
}
