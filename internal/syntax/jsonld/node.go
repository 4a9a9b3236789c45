package jsonld

import (
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// An entry is a value that waits for the rest of its node to be read.
type entry struct {
	name    string
	reverse bool
	value   item.Value
}

// keywords are the members of an object that say what it is.
type keywords struct {
	id, types, value, language, list, set, graph value
	others                                       int // members that are not one of these
}

// readTop reads the nodes at the top of a block.
func (r *Reader) readTop(c *context) {
	r.found = nil
	for v := range r.json.elements(none) {
		r.readGraph(c, v)
	}
}

// readGraph makes top-level items of the nodes in a value.
func (r *Reader) readGraph(outer *context, graph value) {
	for v := range r.json.oneOrMore(graph) {
		switch r.json.kind(v) {
		case '[':
			r.readGraph(outer, v)
		case '{':
			c, k := r.survey(outer, v)
			if k.others == 0 && k.types == none || k.value != none {
				r.readGraphsIn(c, k) // it only wraps a graph, or says nothing
				continue
			}
			if !c.given {
				r.note(item.CauseMissingContext, r.span(v), "", "")
			}
			place := len(r.found)
			r.found = append(r.found, nil) // before any that it includes
			it := r.readNode(c, v, k)
			r.found[place] = it
		case 'n':
		default:
			r.report(item.CauseLooseValue, v)
		}
		if r.page.Err() != nil {
			return
		}
	}
}

func (r *Reader) readGraphsIn(c *context, k keywords) {
	for _, graph := range []value{k.graph, k.set} {
		if graph != none {
			r.readGraph(c, graph)
		}
	}
}

// survey returns the context in force inside an object, and its keywords.
func (r *Reader) survey(c *context, object value) (_ *context, k keywords) {
	for name, v := range r.json.members(object) {
		if r.json.tokens[name].to-r.json.tokens[name].from >= int32(len(`"@context"`)) && string(r.json.bytes(name)) == "@context" {
			c = r.extend(c, v)
		}
	}
	for name, v := range r.json.members(object) {
		keyword := r.json.bytes(name)
		if c.schema && (string(keyword) == "id" || string(keyword) == "type") {
			keyword = []byte(c.resolve(string(keyword)).name)
		}
		switch string(keyword) {
		case "@id":
			k.id = v
		case "@type":
			k.types = v
		case "@value":
			k.value = v
		case "@language":
			k.language = v
		case "@list":
			k.list = v
		case "@set":
			k.set = v
		case "@graph":
			k.graph = v
		case "@context", "@index":
		default:
			k.others++
		}
	}
	return c, k
}

func (r *Reader) readNode(c *context, object value, k keywords) *item.Item {
	it := r.page.Items.New()
	it.Syntax, it.Span, it.Vocabulary = item.JSONLD, r.span(object), c.vocabulary
	if r.isScalar(k.id) {
		it.ID, it.IRI = r.identifier(c, k.id)
	}
	first := len(r.entries)
	r.readMembers(c, object, it, false)
	it.Properties, it.Reverse = r.group(r.entries[first:], false), r.group(r.entries[first:], true)
	r.entries = r.entries[:first]
	if len(it.Types) > 1 {
		it.Types = page.Distinct(it.Types)
	}
	return it
}

func (r *Reader) isScalar(v value) bool { return r.json.kind(v) == '"' || r.json.kind(v) == '0' }

func (r *Reader) readMembers(c *context, object value, it *item.Item, reverse bool) {
	for name, v := range r.json.members(object) {
		switch t := c.resolve(r.intern(name)); {
		case r.page.Err() != nil:
			return
		case t.name == "@type":
			r.readTypes(c, v, it)
		case t.name == "@graph" || t.name == "@included":
			r.readGraph(c, v)
		case (t.name == "@reverse" || t.name == "@nest") && !reverse:
			for nested := range r.json.oneOrMore(v) {
				if r.json.kind(nested) == '{' {
					r.readMembers(c, nested, it, t.name == "@reverse")
				}
			}
		case !strings.HasPrefix(t.name, "@") && t.name != "":
			r.page.Work(len(t.name))
			r.readValues(c, property{t, reverse}, v)
		}
	}
}

type typeKey struct {
	vocabulary, name string
	schema           bool
}

func (r *Reader) readTypes(c *context, types value, it *item.Item) {
	for v := range r.json.oneOrMore(types) {
		if r.json.kind(v) != '"' {
			r.report(item.CauseTypeNotString, v)
			continue
		}
		key := typeKey{c.vocabulary, r.intern(v), c.schema}
		if key.name == "" || !r.page.Work(len(key.vocabulary)) {
			continue
		}
		iri, ok := r.types[key]
		if !ok || c.terms != nil {
			if iri = c.expandType(key.name); c.terms == nil && len(iri) <= maxInterned {
				r.types[key] = iri
			}
			r.page.Work(len(iri))
		}
		if it.Types == nil {
			it.Types = r.page.Types.Make(1)[:0]
		}
		it.Types = append(it.Types, iri)
	}
}

const maxInterned = 128

// intern returns a name that is likely to come again, on this page and on others.
func (r *Reader) intern(v value) string {
	written := r.json.bytes(v)
	name, ok := r.names[string(written)]
	if ok {
		return name
	}
	if r.names == nil {
		r.names, r.types = map[string]string{}, map[typeKey]string{}
	}
	if name = string(written); len(name) <= maxInterned {
		r.names[name] = name
	}
	return name
}

func isBlank(id string) bool { return strings.HasPrefix(id, "_:") }

// identifier returns an @id as JSON and as RDF spell it. The IRI is "" for a blank node and for a URL that does not parse.
func (r *Reader) identifier(c *context, v value) (id, iri string) {
	written := c.expandPrefix(r.page.Strings.Of(r.json.bytes(v)))
	switch r.page.Work(len(written)); {
	case isBlank(written):
		// A label means one node only within its block.
		return "_:" + strconv.Itoa(r.blocks) + "." + written[len("_:"):], ""
	case weburl.IsIRI(written):
		return written, written
	}
	if id, iri, ok := r.page.Resolve(written); ok {
		return id, iri
	}
	return written, ""
}

// group gathers a node's values under their names.
func (r *Reader) group(entries []entry, reverse bool) []item.Property {
	for i := range entries {
		if e := &entries[i]; e.reverse == reverse {
			r.grouper.Add(e.name, &e.value)
		}
	}
	return r.grouper.Take(&r.page.Memory)
}
