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
	span    item.Span // of its key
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
			if !c.given && !r.contextless {
				r.contextless = true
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
func (r *Reader) survey(c *context, object value) (*context, keywords) {
	k, hasContext := r.keywordsOf(c, object)
	if !hasContext {
		return c, k
	}
	for key, v := range r.json.members(object) {
		if r.json.is(key, "@context") {
			c = r.extend(c, v)
		}
	}
	k, _ = r.keywordsOf(c, object) // the context may give them other names
	return c, k
}

func (r *Reader) keywordsOf(c *context, object value) (k keywords, hasContext bool) {
	for key, v := range r.json.members(object) {
		keyword := r.json.bytes(key)
		if !hasPrefix(keyword, "@") {
			if string(keyword) != "id" && string(keyword) != "type" {
				k.others++
				continue
			}
			keyword = []byte(r.resolve(c, key).name)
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
		case "@context":
			hasContext = true
		case "@index", "@direction":
		default:
			k.others++
		}
	}
	return k, hasContext
}

// itemCost is the memory of an item, in the budget's bytes. Those at the top are not counted as values.
const itemCost = 192

func (r *Reader) newItem(span item.Span) *item.Item {
	r.page.Work(itemCost)
	it := r.page.Items.New()
	it.Syntax = item.JSONLD
	it.Span = span
	return it
}

func (r *Reader) readNode(c *context, object value, k keywords) *item.Item {
	it := r.newItem(r.span(object))
	it.Vocabulary = c.vocabulary
	if r.isScalar(k.id) {
		it.ID, it.IRI = r.identifier(c, k.id)
	}
	first := len(r.entries)
	r.readMembers(c, object, it, false)
	if r.page.Err() == nil {
		it.Properties = r.group(r.entries[first:], false)
		it.Reverse = r.group(r.entries[first:], true)
	}
	if len(it.Types) > 1 {
		it.Types = page.Distinct(it.Types)
	}
	r.entries = r.entries[:first]
	return it
}

func (r *Reader) isScalar(v value) bool { return r.json.kind(v) == '"' || r.json.kind(v) == '0' }

func (r *Reader) readMembers(c *context, object value, it *item.Item, reverse bool) {
	const fewKeys, keyCost = 256, 256 // so many names take a map to group
	keys := 0
	for key, v := range r.json.members(object) {
		t := r.resolve(c, key)
		keys++
		if keys > fewKeys {
			r.page.Work(keyCost)
		}
		switch {
		case !r.page.Work(len(t.name)):
			return
		case t.name == "":
		case t.name[0] != '@':
			r.readValues(c, property{t, reverse, r.span(key)}, v)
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
		}
	}
}

func (r *Reader) readTypes(c *context, types value, it *item.Item) {
	const typeCost = 64 // of keeping it and finding its repeats
	for v := range r.json.oneOrMore(types) {
		if r.json.kind(v) != '"' {
			r.report(item.CauseTypeNotString, v)
			continue
		}
		iri := r.expandType(c, v)
		if !r.page.Work(typeCost + len(iri)) {
			return
		}
		if iri == "" {
			continue
		}
		if it.Types == nil {
			it.Types = r.page.Types.Make(1)[:0]
		}
		it.Types = append(it.Types, iri)
	}
}

func isBlank(id string) bool { return strings.HasPrefix(id, "_:") }

// blankLabel returns a label that no other block has, since each has blank nodes of its own.
func (r *Reader) blankLabel(written string) string {
	return "_:" + strconv.Itoa(r.blocks) + "." + written[len("_:"):]
}

// identifier returns an @id as JSON and as RDF spell it.
// The IRI is "" for a blank node and for a URL that does not parse.
func (r *Reader) identifier(c *context, v value) (id, iri string) {
	written := c.expandPrefix(r.page.Strings.Of(r.json.bytes(v)))
	if r.page.NamesNothing(written) {
		return "", ""
	}
	if c.base != "" && !isBlank(written) {
		written = join(c.base, written)
	}
	r.page.Work(len(written))
	switch {
	case isBlank(written):
		return r.blankLabel(written), ""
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
			r.grouper.AddAt(e.name, e.span, &e.value)
		}
	}
	return r.grouper.Take(&r.page.Memory)
}
