package jsonld

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/prefixes"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A context says what the names in a node mean. It covers schema.org's
// context, a vocabulary, a language and plain prefixes: nearly all that pages use.
//
// https://www.w3.org/TR/json-ld11/#the-context
type context struct {
	schema     bool // schema.org's terms are defined
	given      bool // there was a @context, known or not
	vocabulary string
	language   string
	base       string // of an expanded block's references, if that is not the page's
	terms      *definitions
}

// isPlainSchema reports whether names mean what schema.org's context alone makes them mean.
func (c *context) isPlainSchema() bool {
	return c.schema && c.terms == nil && c.vocabulary == schemaVocabulary
}

// definitions are those of one inline context, in front of the ones before it.
type definitions struct {
	iris  map[string]string
	outer *definitions
	depth int
}

// maxDefinitionDepth bounds the search for a term. Deeper contexts go to the full processor.
const maxDefinitionDepth = 8

func (d *definitions) lookup(term string) (string, bool) {
	for ; d != nil; d = d.outer {
		if iri, ok := d.iris[term]; ok {
			return iri, true
		}
	}
	return "", false
}

// A term is what a name stands for.
type term struct {
	name    string // a keyword, an absolute IRI, or a name in the context's vocabulary
	coerced string // "@id", or the datatype of its values
}

// resolve returns the term for a name.
func (c *context) resolve(name string) term {
	if strings.HasPrefix(name, "@") {
		return term{name: name}
	}
	if iri, ok := c.terms.lookup(name); ok {
		return term{name: c.shorten(iri)}
	}
	if strings.Contains(name, ":") {
		return term{name: c.shorten(c.expandPrefix(name))}
	}
	if !c.schema {
		return term{name: name}
	}
	if name == "id" || name == "type" {
		return term{name: "@" + name}
	}
	known := schemaorg.Lookup(name)
	if known == nil {
		return term{name: name}
	}
	if c.vocabulary != schemaVocabulary {
		return term{c.shorten(schemaVocabulary + known.Name), coercion(known)}
	}
	return term{known.Name, coercion(known)}
}

// shorten drops the vocabulary from an IRI where what is left is plainly a name.
func (c *context) shorten(iri string) string {
	if name, ok := strings.CutPrefix(iri, c.vocabulary); ok && name != "" && !strings.ContainsAny(name, ":@") {
		return name
	}
	return iri
}

// expandPrefix turns a compact IRI such as "schema:name" into a whole one.
func (c *context) expandPrefix(s string) string {
	prefix, rest, found := strings.Cut(s, ":")
	if !found || prefix == "_" || strings.HasPrefix(rest, "//") {
		return s
	}
	iri, defined := c.terms.lookup(prefix)
	if defined && endsInDelimiter(iri) {
		return iri + rest
	}
	if iri := prefixes.SchemaContext.Namespace(prefix); iri != "" && c.schema && !defined {
		return iri + rest
	}
	return s
}

func endsInDelimiter(iri string) bool {
	return iri != "" && strings.Contains(":/?#[]@", iri[len(iri)-1:])
}

// expandType returns the IRI of a type, or its name as written if the context does not give one.
func (c *context) expandType(written string) string {
	name := written
	if written != "id" && written != "type" {
		name = c.resolve(written).name
	}
	if weburl.IsAbsolute(name) || isBlank(name) {
		return name
	}
	return c.vocabulary + name
}

// extend returns the context that a @context member makes. It notes in the
// reader when that member needs the full processor, and applies what it can.
func (r *Reader) extend(outer *context, definition value) *context {
	c := *outer
	for part := range r.json.oneOrMore(definition) {
		switch r.json.kind(part) {
		case 'n':
			c = context{}
		case '{':
			r.define(&c, part)
		case '"':
			r.include(&c, part)
		default:
			r.unusual = true
		}
	}
	c.given = true
	return &c
}

func (r *Reader) include(c *context, reference value) {
	if !isSchemaContext(r.intern(reference).text) {
		r.report(item.CauseUnknownContext, reference)
		return
	}
	r.unusual = r.unusual || c.terms != nil // its terms would replace earlier ones
	c.schema = true
	c.vocabulary = schemaVocabulary
}

func (r *Reader) define(c *context, object value) {
	defined := &definitions{iris: map[string]string{}, outer: c.terms}
	if c.terms != nil {
		defined.depth = c.terms.depth + 1
	}
	for key, v := range r.json.members(object) {
		name := r.json.string(key)
		text := r.json.string(v)
		isString := r.json.kind(v) == '"'
		isIRI := isString && strings.Contains(text, "://") && weburl.IsAbsolute(text)
		switch {
		case name == "@version", name == "@direction":
		case name == "@language" && isString:
			c.language = page.LanguageTag(text)
		case name == "@vocab" && isIRI:
			c.vocabulary = text
		case isIRI && name != "" && !strings.ContainsAny(name, "@:/") && defined.depth < maxDefinitionDepth:
			defined.iris[name] = text
		default:
			r.unusual = true
		}
	}
	if len(defined.iris) > 0 {
		c.terms = defined
	}
}
