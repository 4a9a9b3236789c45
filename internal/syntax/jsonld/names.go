package jsonld

import "github.com/itemgraph/itemgraph/internal/text/weburl"

// A name is a key, type or context that is likely to come again, on this page and on others.
// It remembers what it means under schema.org's plain context, which is most of them.
type name struct {
	text    string
	term    term
	typeIRI string
}

const (
	maxNameLength = 128
	maxNames      = 1 << 16
)

func (r *Reader) intern(v value) *name {
	written := r.json.bytes(v)
	if n := r.names[string(written)]; n != nil {
		return n
	}
	if r.names == nil {
		r.names = map[string]*name{}
	}
	n := &name{text: string(written)}
	if len(written) <= maxNameLength && len(r.names) < maxNames {
		r.names[n.text] = n
	}
	return n
}

// resolve returns the term for a key.
func (r *Reader) resolve(c *context, key value) term {
	n := r.intern(key)
	if !c.isPlainSchema() {
		return c.resolve(n.text)
	}
	if n.term.name == "" {
		n.term = c.resolve(n.text)
	}
	return n.term
}

// expandType returns the IRI or the blank node that a value of @type names, or "".
func (r *Reader) expandType(c *context, v value) string {
	n := r.intern(v)
	switch {
	case n.text == "":
		return ""
	case isBlank(n.text):
		return r.blankLabel(n.text)
	case r.expanded && n.text != "@json" && !weburl.IsAbsolute(n.text): // it had no vocabulary
		_, iri := r.identifier(c, v)
		return iri
	case !c.isPlainSchema():
		return c.expandType(n.text)
	case n.typeIRI == "":
		n.typeIRI = c.expandType(n.text)
	}
	return n.typeIRI
}
