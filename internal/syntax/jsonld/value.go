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
	span    item.Span // of its key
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
	r.entries = append(roomForOne(r.entries), entry{p.name, p.span, p.reverse, v})
	r.mostEntries = max(r.mostEntries, len(r.entries))
	r.page.Spend(1, len(v.Text))
}

func (r *Reader) readObject(outer *context, p property, object value) {
	c, k := r.survey(outer, object)
	switch {
	case k.value != none && (k.others == 0 && k.id == none || r.json.kind(k.value) == 'n'):
		r.readValueObject(c, p, k)
	case k == (keywords{language: k.language}) && k.language != none: // a language of nothing
	case k.list != none:
		r.readList(c, p, k.list)
	case k.set != none:
		r.readValues(c, p, k.set)
	case k.others == 0 && k.types == none && k.graph == none && r.isScalar(k.id):
		r.add(p, r.reference(c, k.id, item.Reference))
	default:
		it := r.readNode(c, object, k)
		if k.value != none && it.Values("value") == nil {
			r.readNodeValue(c, it, k.value)
		}
		r.add(p, item.Value{Kind: item.Nested, Item: it, Span: it.Span})
	}
}

// readNodeValue reads a node's @value. A node cannot have one, but pages mean schema.org's property by it.
func (r *Reader) readNodeValue(c *context, it *item.Item, v value) {
	first := len(r.entries)
	r.readValues(c, property{term: term{name: "value"}, span: r.span(v - 1)}, v)
	it.Properties = append(it.Properties, r.group(r.entries[first:], false)...)
	r.entries = r.entries[:first]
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
		out.Kind = item.Typed
		out.Detail = shared(&r.details.date, schemaDate)
	case kind == '"':
		out.Lang = c.language
	case kind == '0':
		out.Kind = item.Number
	default:
		out.Kind = item.Typed
		out.Detail = shared(&r.details.boolean, lexical.Boolean)
	}
	return out
}

// details are those that the values of one page share.
type details struct{ date, boolean *item.Detail }

func shared(detail **item.Detail, datatype string) *item.Detail {
	if *detail == nil {
		*detail = &item.Detail{Datatype: datatype}
	}
	return *detail
}

// reference reads an identifier. One that does not parse is kept as text.
func (r *Reader) reference(c *context, v value, kind item.Kind) item.Value {
	id, iri := r.identifier(c, v)
	out := item.Value{Kind: kind, Text: id, Span: r.span(v)}
	switch {
	case isBlank(id):
		out.Kind = item.Reference
	case iri == "" || r.tidy && len(r.json.bytes(v)) == 0:
		out.Kind = item.Text
		out.Text = r.json.string(v)
	case iri != id:
		out.Detail = &item.Detail{IRI: iri}
	}
	return out
}

func (r *Reader) readValueObject(c *context, p property, k keywords) {
	datatype := ""
	if r.json.kind(k.types) == '"' {
		datatype = r.expandType(c, k.types)
		r.page.Work(len(datatype))
	}
	kind := r.json.kind(k.value)
	switch {
	case datatype == "@json" || datatype == c.vocabulary+"@json":
		r.add(p, r.jsonLiteral(k.value))
		return
	case kind == 'n' || kind == '{' || kind == '[':
		r.readValues(c, p, k.value)
		return
	}
	out := r.scalar(&context{}, "", k.value)
	// RDF has no literal of type langString without a language.
	if weburl.IsAbsolute(datatype) && datatype != lexical.String && datatype != rdfNamespace+"langString" {
		if kind != '0' || r.tidy { // JSON-LD has its own spelling of a number, whatever its datatype
			out.Kind = item.Typed
		}
		out.Detail = &item.Detail{Datatype: weburl.ToIRI(datatype)}
	} else if r.json.kind(k.language) == '"' && kind == '"' {
		out.Lang = page.LanguageTag(r.json.string(k.language))
	}
	r.add(p, out)
}

func (r *Reader) jsonLiteral(v value) item.Value {
	text := jsontext.Value(r.json.appendJSON(nil, v))
	// Sorting an object's members moves all that they hold, once for each level.
	if r.page.Work(len(text) * r.json.depth(v) / 8) {
		_ = text.Canonicalize() // with repeated names it stays as it is
	}
	detail := &item.Detail{Datatype: rdfNamespace + "JSON"}
	return item.Value{Kind: item.Typed, Text: string(text), Detail: detail, Span: r.span(v)}
}
