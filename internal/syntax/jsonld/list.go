package jsonld

import "github.com/itemgraph/itemgraph/item"

// readList marks a run of values as one list. A list within it becomes an item with RDF's own properties.
func (r *Reader) readList(c *context, p property, list value) {
	first := len(r.entries)
	for v := range r.json.oneOrMore(list) {
		from := len(r.entries)
		if r.json.kind(v) == '[' {
			r.readList(c, p, v)
		} else {
			r.readValues(c, p, v)
		}
		if r.page.Err() != nil {
			return
		}
		if inner := r.entries[from:]; len(inner) > 0 && inner[0].value.List != item.NotInList {
			cell := r.listCell(inner)
			r.entries = r.entries[:from]
			r.add(p, cell)
		}
	}
	if first == len(r.entries) {
		r.add(p, emptyList(r.span(list)))
		return
	}
	markList(r.entries[first:])
}

func emptyList(span item.Span) item.Value {
	return item.Value{Kind: item.URL, Text: rdfNamespace + "nil", Span: span}
}

func markList(entries []entry) {
	for i := range entries {
		entries[i].value.List = item.ListTail
	}
	if len(entries) > 0 {
		entries[0].value.List = item.ListHead
	}
}

// listCell returns the first cell of a Collection of these values.
func (r *Reader) listCell(entries []entry) item.Value {
	span := entries[0].value.Span
	for i := range entries {
		entries[i] = entry{name: rdfNamespace + "rest", value: entries[i].value}
	}
	entries[0].name = rdfNamespace + "first"
	entries[0].value.List = item.NotInList
	markList(entries[1:])
	if len(entries) == 1 {
		entries = []entry{entries[0], {name: rdfNamespace + "rest", value: emptyList(span)}}
	}
	const cellCost = 256 // of its two properties
	r.page.Work(cellCost)
	cell := r.newItem(span)
	cell.Properties = r.group(entries, false)
	return item.Value{Kind: item.Nested, Item: cell, Span: span}
}
