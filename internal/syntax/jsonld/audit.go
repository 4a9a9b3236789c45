package jsonld

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Note is something in a block that its items do not show, and a checker may want to know.
type Note struct {
	Kind  NoteKind
	Text  string    // the key or the type, as written
	Meant string    // the keyword that a false one differs from only in letter case or white space, or ""
	Span  item.Span // of Text
	// Object is the offset of the object that has it. That is also the offset of the object's item,
	// unless the block has an unusual context, whose items all have the span of its tag.
	Object int32
}

// A NoteKind says what a [Note] is about.
type NoteKind uint8

// The kinds of note.
const (
	DuplicateKey NoteKind = iota // a key that its object has had before
	FalseKeyword                 // a key that starts with @ and is no keyword
	OtherType                    // a type that is not simply the name of a current one of schema.org
	NonStringID                  // an @id that is no string, and not null
)

// Notes returns the notes on the last page. There are none unless the reading was an audit.
func (r *Reader) Notes() []Note { return r.notes }

// A hashedKey lets an object's keys be compared without being copied.
type hashedKey struct {
	hash uint64
	key  value
}

// audit takes notes on the block as it is written, whatever its context.
func (r *Reader) audit() {
	keys := make([]hashedKey, 0, 64)
	for top := range r.json.elements(none) {
		for v := top; v < r.json.tokens[top].end && r.page.Err() == nil; v++ {
			if r.json.kind(v) == '{' {
				keys = r.auditObject(v, keys[:0])
			}
		}
	}
}

// auditObject uses keys as its scratch space, and returns that.
func (r *Reader) auditObject(object value, keys []hashedKey) []hashedKey {
	for key, v := range r.json.members(object) {
		name := r.json.bytes(key)
		keys = append(keys, hashedKey{xxh3.Hash(name), key})
		switch {
		case string(name) == "@type" || string(name) == "type":
			r.auditTypes(object, v)
		case string(name) == "@id" && r.json.kind(v) != '"' && r.json.kind(v) != 'n':
			r.takeNote(NonStringID, object, key, "")
		case hasPrefix(bytes.TrimSpace(name), "@") && !isKeyword(name):
			meant := bytes.ToLower(bytes.TrimSpace(name))
			if !isKeyword(meant) {
				meant = nil
			}
			r.takeNote(FalseKeyword, object, key, string(meant))
		}
	}
	slices.SortFunc(keys, func(a, b hashedKey) int { return cmp.Or(cmp.Compare(a.hash, b.hash), int(a.key-b.key)) })
	for i := 1; i < len(keys); i++ {
		if keys[i].hash == keys[i-1].hash && r.json.is(keys[i].key, r.json.string(keys[i-1].key)) {
			r.takeNote(DuplicateKey, object, keys[i].key, "")
		}
	}
	return keys
}

func (r *Reader) auditTypes(object, types value) {
	for v := range r.json.oneOrMore(types) {
		if r.json.kind(v) != '"' {
			continue
		}
		term := schemaorg.Lookup(string(r.json.bytes(v)))
		if term == nil || term.Kind != schemaorg.Type || term.Successor != nil {
			r.takeNote(OtherType, object, v, "")
		}
	}
}

func (r *Reader) takeNote(kind NoteKind, object, v value, meant string) {
	const noteCost = 256 // its memory, in the budget's bytes
	text := r.json.string(v)
	if r.page.Work(noteCost + len(text)) {
		r.notes = append(roomForOne(r.notes), Note{kind, text, meant, r.span(v), r.span(object).Offset})
	}
}

// https://www.w3.org/TR/json-ld11/#keywords
func isKeyword(key []byte) bool {
	switch string(key) {
	case "@base", "@container", "@context", "@direction", "@graph", "@id", "@import", "@included", "@index", "@json",
		"@language", "@list", "@nest", "@none", "@prefix", "@propagate", "@protected", "@reverse", "@set", "@type",
		"@value", "@version", "@vocab":
		return true
	}
	return false
}
