package jsonld

import (
	"bytes"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/prefixes"
	"github.com/itemgraph/itemgraph/item"
)

// A Note is something in a block that its items do not show, and a checker may want to know.
type Note struct {
	Kind NoteKind
	Key  string    // the key of the member that it is in, as written
	Text string    // see the kinds
	Span item.Span // of the key or the value
	// Object is the span of the object that has the key. It is also that of the object's item,
	// unless the block has an unusual context, whose items all have the span of its tag.
	Object item.Span
	Origin Origin // for a Name or a Type
}

// A NoteKind says what a [Note] is about.
type NoteKind uint8

// The kinds of note. The first three are about a key, and the rest about a value, which is Text.
const (
	Name         NoteKind = iota // a key that is no keyword
	DuplicateKey                 // a key that its object has had before
	FalseKeyword                 // a key that starts with @ and is no keyword; Text is the one that it resembles, or ""
	Type                         // a value of @type
	ID                           // a value of @id
	Context                      // a value of @context; Text is "" unless it is a URL
	Vocabulary                   // a value of @vocab
	EmptyString                  // one of only white space too
	Null
)

// An Origin says which of the contexts in force gives a name its meaning. The zero Origin is none of them.
type Origin struct {
	Span    item.Span // of a context's URL, of a @vocab's value, or of the key that defines the name or its prefix
	Schema  bool      // it is schema.org's context or vocabulary
	Defined bool      // an inline context defines the name or its prefix
	Unsure  bool      // a context that was not fetched is in force, and may define the name
}

// Notes returns the notes on the last page, in page order within each object's context and then its other members.
// There are none unless the reading was an audit.
func (r *Reader) Notes() []Note { return r.notes }

// A scope is what an audit knows of the contexts in force.
type scope struct {
	outer      *scope
	defined    map[string]item.Span
	vocabulary Origin
	unsure     bool
}

// noteCost is the memory of a note, in the budget's bytes.
const noteCost = 256

// audit takes notes on the block as it is written, whatever its context.
func (r *Reader) audit() {
	for v := range r.json.elements(none) {
		r.auditValue(&scope{}, Note{}, v)
	}
}

// takeNote completes a note whose Key and Object are set.
func (r *Reader) takeNote(n Note, kind NoteKind, v value, text string) {
	if r.page.Work(noteCost + len(text)) {
		n.Kind = kind
		n.Text = text
		n.Span = r.span(v)
		r.notes = append(roomForOne(r.notes), n)
	}
}

func (r *Reader) auditValue(s *scope, member Note, v value) {
	switch kind := r.json.kind(v); {
	case r.page.Err() != nil:
	case kind == '{':
		r.auditObject(s, v)
	case kind == '[':
		for element := range r.json.elements(v) {
			r.auditValue(s, member, element)
		}
	case member.Key == "":
	case kind == 'n':
		r.takeNote(member, Null, v, "")
	case len(bytes.TrimSpace(r.json.bytes(v))) == 0:
		r.takeNote(member, EmptyString, v, r.json.string(v))
	case member.Key == "@type" || member.Key == "type" && r.originOf(s, "type").Schema:
		member.Origin = r.originOf(s, r.json.string(v))
		r.takeNote(member, Type, v, r.json.string(v))
	case member.Key == "@id" || member.Key == "id" && r.originOf(s, "id").Schema:
		r.takeNote(member, ID, v, r.json.string(v))
	}
}

func (r *Reader) auditObject(s *scope, object value) {
	span := r.span(object)
	for key, v := range r.json.members(object) {
		if r.json.is(key, "@context") {
			s = r.auditContext(s, Note{Key: "@context", Object: span}, v)
		}
	}
	seen := map[string]bool{}
	for key, v := range r.json.members(object) {
		member := Note{Key: r.intern(key).text, Object: span}
		r.auditKey(seen, member, key)
		if r.page.Err() != nil {
			return
		}
		if !hasPrefix(r.json.bytes(key), "@") {
			named := member
			named.Origin = r.originOf(s, member.Key)
			r.takeNote(named, Name, key, "")
		}
		if member.Key != "@context" {
			r.auditValue(s, member, v)
		}
	}
}

// https://www.w3.org/TR/json-ld11/#keywords
var allKeywords = [...]string{
	"@base", "@container", "@context", "@direction", "@graph", "@id", "@import", "@included", "@index", "@json",
	"@language", "@list", "@nest", "@none", "@prefix", "@propagate", "@protected", "@reverse", "@set", "@type",
	"@value", "@version", "@vocab",
}

func (r *Reader) auditKey(seen map[string]bool, member Note, key value) {
	if seen[member.Key] {
		r.takeNote(member, DuplicateKey, key, "")
	}
	seen[member.Key] = true
	written := bytes.TrimSpace(r.json.bytes(key))
	if !hasPrefix(written, "@") || slices.Contains(allKeywords[:], member.Key) {
		return
	}
	meant := string(bytes.ToLower(written))
	if !slices.Contains(allKeywords[:], meant) {
		meant = ""
	}
	r.takeNote(member, FalseKeyword, key, meant)
}

func (r *Reader) auditContext(outer *scope, member Note, definition value) *scope {
	s := &scope{outer: outer, vocabulary: outer.vocabulary, unsure: outer.unsure}
	for part := range r.json.oneOrMore(definition) {
		url := ""
		if r.json.kind(part) == '"' {
			url = r.json.string(part)
		}
		r.takeNote(member, Context, part, url)
		switch kind := r.json.kind(part); {
		case r.page.Err() != nil:
			return s
		case kind == 'n':
			s = &scope{}
		case kind == '{':
			r.auditDefinitions(s, part)
		case isSchemaContext(url):
			s.vocabulary = Origin{Span: r.span(part), Schema: true}
		default:
			s.unsure = true
		}
	}
	return s
}

func (r *Reader) auditDefinitions(s *scope, object value) {
	span := r.span(object)
	seen := map[string]bool{}
	if s.defined == nil {
		s.defined = map[string]item.Span{}
	}
	for key, v := range r.json.members(object) {
		if !r.page.Work(noteCost) {
			return
		}
		member := Note{Key: r.json.string(key), Object: span}
		r.auditKey(seen, member, key)
		switch member.Key {
		case "@vocab":
			r.takeNote(member, Vocabulary, v, r.json.string(v))
			s.vocabulary = Origin{Span: r.span(v), Schema: isSchemaContext(r.json.string(v))}
		case "@import":
			s.unsure = true
		default:
			s.defined[member.Key] = r.span(key)
		}
	}
}

func (r *Reader) originOf(s *scope, name string) Origin {
	const lookupCost = 16
	prefix, _, _ := strings.Cut(name, ":")
	for at := s; at != nil && r.page.Work(lookupCost+len(name)); at = at.outer {
		for _, defined := range [...]string{name, prefix} {
			if span, ok := at.defined[defined]; ok {
				return Origin{Span: span, Defined: true}
			}
		}
	}
	if prefix != name && (!s.vocabulary.Schema || prefixes.SchemaContext.Namespace(prefix) == "") {
		return Origin{Unsure: s.unsure} // an IRI, or a prefix that nothing known defines
	}
	origin := s.vocabulary
	origin.Unsure = s.unsure
	return origin
}
