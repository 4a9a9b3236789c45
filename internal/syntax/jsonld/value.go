package jsonld

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// A property is what values are being read for.
type property struct {
	term
	reverse bool
}

// readValues adds an entry for each value in v. Arrays within arrays are flattened.
func (r *Reader) readValues(c *context, p property, v value) {
	for v := range r.json.oneOrMore(v) {
		switch r.json.kind(v) {
		case 'n':
		case '[':
			r.readValues(c, p, v)
		case '{':
			r.readObject(c, p, v)
		default:
			r.add(p, r.scalar(c, p.coerced, v))
		}
		if r.page.Err() != nil {
			return
		}
	}
}

func (r *Reader) add(p property, v item.Value) {
	r.entries = append(r.entries, entry{p.name, p.reverse, v})
	r.page.Spend(1, len(v.Text))
}

func (r *Reader) readObject(outer *context, p property, object value) {
	switch c, k := r.survey(outer, object); {
	case k.value != none && (k.others == 0 && k.id == none || r.json.kind(k.value) == 'n'):
		r.readValueObject(c, p, k)
	case k.list != none:
		r.readList(c, p, k.list)
	case k.set != none:
		r.readValues(c, p, k.set)
	case k.others == 0 && k.types == none && k.graph == none && r.isScalar(k.id):
		r.add(p, r.reference(c, k.id, item.Reference))
	default:
		first, it := len(r.entries), r.readNode(c, object, k)
		if k.value != none {
			// A node cannot have a @value, but pages give it one, meaning schema.org's property.
			r.readValues(c, property{term: term{name: "value"}}, k.value)
			if it.Values("value") == nil {
				it.Properties = append(it.Properties, r.group(r.entries[first:], false)...)
			}
			r.entries = r.entries[:first]
		}
		r.add(p, item.Value{Kind: item.Nested, Item: it, Span: it.Span})
	}
}

func (r *Reader) scalar(c *context, coerced string, v value) item.Value {
	kind := r.json.kind(v)
	if r.tidy {
		coerced = ""
	}
	if coerced == "@id" && kind == '"' {
		return r.reference(c, v, item.URL)
	}
	out := item.Value{Text: r.page.Strings.Of(r.json.bytes(v)), Span: r.span(v)}
	switch {
	case coerced == schemaDate:
		out.Kind, out.Detail = item.Typed, dateDetail
	case kind == '"':
		out.Lang = c.language
	case kind == '0':
		out.Kind = item.Number
	default:
		out.Kind, out.Detail = item.Typed, booleanDetail
	}
	return out
}

var (
	dateDetail    = &item.Detail{Datatype: schemaDate}
	booleanDetail = &item.Detail{Datatype: lexical.Boolean}
)

// reference reads an identifier. One that does not parse is kept as text.
func (r *Reader) reference(c *context, v value, kind item.Kind) item.Value {
	id, iri := r.identifier(c, v)
	out := item.Value{Kind: kind, Text: id, Span: r.span(v)}
	switch {
	case isBlank(id):
		out.Kind = item.Reference
	case iri == "" || r.tidy && len(r.json.bytes(v)) == 0:
		out.Kind, out.Text = item.Text, r.json.string(v)
	case iri != id:
		out.Detail = &item.Detail{IRI: iri}
	}
	return out
}

func (r *Reader) readValueObject(c *context, p property, k keywords) {
	datatype := ""
	if r.json.kind(k.types) == '"' {
		datatype = c.expandType(r.json.string(k.types))
		r.page.Work(len(datatype))
	}
	kind := r.json.kind(k.value)
	switch {
	case datatype == "@json" || datatype == c.vocabulary+"@json":
		text := jsontext.Value(r.json.appendJSON(nil, k.value))
		_ = text.Canonicalize() // with repeated names it stays as it is
		r.add(p, item.Value{Kind: item.Typed, Text: string(text), Detail: &item.Detail{Datatype: rdfNamespace + "JSON"}, Span: r.span(k.value)})
		return
	case kind == 'n' || kind == '{' || kind == '[':
		r.readValues(c, p, k.value)
		return
	}
	out := r.scalar(&context{}, "", k.value)
	// RDF has no literal of type langString without a language.
	if weburl.IsAbsolute(datatype) && datatype != lexical.String && datatype != rdfNamespace+"langString" {
		out.Kind, out.Detail = item.Typed, &item.Detail{Datatype: weburl.ToIRI(datatype)}
	} else if r.json.kind(k.language) == '"' && kind == '"' {
		out.Lang = page.LanguageTag(r.json.string(k.language))
	}
	r.add(p, out)
}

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
		if inner := r.entries[from:]; len(inner) > 0 && inner[0].value.List != item.NotInList {
			r.entries = append(r.entries[:from], entry{p.name, p.reverse, r.listCell(inner)})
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
		entries[i].name, entries[i].reverse = rdfNamespace+"rest", false
	}
	entries[0].name, entries[0].value.List = rdfNamespace+"first", item.NotInList
	if markList(entries[1:]); len(entries) == 1 {
		entries = append(entries, entry{name: rdfNamespace + "rest", value: emptyList(span)})
	}
	cell := r.page.Items.New()
	cell.Syntax, cell.Span, cell.Properties = item.JSONLD, span, r.group(entries, false)
	return item.Value{Kind: item.Nested, Item: cell, Span: span}
}
