package format

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/rdf"
)

// A jsonLDEncoder writes a page's nodes as members of the file's one array.
// Each has its own inline context, so that no reader has to fetch one.
//
// https://www.w3.org/TR/json-ld11/
type jsonLDEncoder struct {
	jsonEncoder
	vocabulary string
}

func (e *encoder) jsonLD() {
	j := jsonLDEncoder{jsonEncoder: jsonEncoder{encoder: e, spread: e.Indent, level: 1}}
	for r := range e.roots() {
		if len(e.out) > 0 {
			e.putByte(',')
		}
		e.newline(1)
		j.open('{')
		j.context(r)
		if !isAnonymous(r) {
			j.id(&r.Subject)
		}
		j.statements(r.Statements, 1)
		j.close('}')
	}
}

// context takes the node's vocabulary from its first property, or else from its type.
func (j *jsonLDEncoder) context(r *rdf.Resource) {
	iri := r.Statements[0].Object.Value
	if i := slices.IndexFunc(r.Statements, func(s rdf.Statement) bool { return !isTypeStatement(&s) }); i >= 0 {
		iri = r.Statements[i].Predicate
	}
	j.vocabulary = ""
	if namespace, name := splitIRI(iri); name != "" {
		j.vocabulary = namespace
		j.key("@context")
		j.put(`{"@vocab":`)
		j.putQuoted(namespace)
		j.putByte('}')
	}
}

func isTypeStatement(s *rdf.Statement) bool {
	return s.Predicate == rdf.Type && s.Object.Kind == rdf.IRI
}

// compact shortens an IRI of the vocabulary to a word, which cannot be taken for an IRI or a keyword.
func (j *jsonLDEncoder) compact(iri string) string {
	if name, ok := strings.CutPrefix(iri, j.vocabulary); ok && isPlainName(name) {
		return name
	}
	return iri
}

func (j *jsonLDEncoder) id(t *rdf.Term) {
	j.key("@id")
	if t.Kind == rdf.IRI {
		j.putQuoted(t.Value)
		return
	}
	j.put(`"_:`)
	j.putLabel(t.Node)
	j.putByte('"')
}

func memberName(s *rdf.Statement) string {
	if isTypeStatement(s) {
		return "@type"
	}
	return s.Predicate
}

func (j *jsonLDEncoder) statements(statements []rdf.Statement, depth int) {
	gatherMembers(statements)
	for len(statements) > 0 && j.ok() {
		name := memberName(&statements[0])
		n := 1
		for n < len(statements) && memberName(&statements[n]) == name {
			n++
		}
		j.key(j.compact(name))
		j.oneOrMore(n, func(i int) { j.object(&statements[i], depth) })
		statements = statements[n:]
	}
}

// gatherMembers brings together the statements of each member, since a JSON object has each name once.
func gatherMembers(statements []rdf.Statement) {
	// Nearly every node is gathered already, and keeps the page's order.
	const maxCompared = 64
	var buffer [maxCompared]string
	seen := buffer[:0]
	for i := range statements {
		name := memberName(&statements[i])
		if i > 0 && name == seen[len(seen)-1] {
			continue
		}
		if len(seen) == maxCompared || slices.Contains(seen, name) {
			slices.SortStableFunc(statements, func(a, b rdf.Statement) int {
				return strings.Compare(memberName(&a), memberName(&b))
			})
			return
		}
		seen = append(seen, name)
	}
}

func (j *jsonLDEncoder) object(s *rdf.Statement, depth int) {
	o := &s.Object
	if isTypeStatement(s) {
		j.putQuoted(j.compact(o.Value))
		return
	}
	if o.Kind == rdf.Literal && o.Lang == "" && o.Datatype == "" {
		j.putQuoted(o.Value)
		return
	}
	j.open('{')
	r := j.embed(o, depth)
	switch {
	case o.Kind == rdf.Literal:
		j.key("@value")
		j.putQuoted(o.Value)
		j.field("@language", o.Lang)
		j.field("@type", o.Datatype)
	case r == nil:
		j.id(o)
	case r.Collection:
		j.key("@list")
		j.array(len(r.Statements), func(i int) { j.object(&r.Statements[i], depth+1) })
	default:
		j.statements(r.Statements, depth+1)
	}
	j.close('}')
}
