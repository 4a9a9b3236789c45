// Package query finds things in a document by what they are, whatever the
// syntax, the depth and the spelling of schema.org.
package query

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Field is a path through items and references, such as "author.name".
//
// Each step is a property's name in any letter case, or the last part of a name
// that is a URL. A step in angle brackets, such as <https://example.org/size>,
// is taken exactly. A path may end in @id or @type.
type Field struct {
	text  string
	steps []step
}

type step struct {
	name    string
	current string // the name of its successor in schema.org, if it has one
	exact   bool
}

// ParseField reads a path.
func ParseField(text string) (Field, error) {
	f := Field{text: text}
	for rest, more := text, true; more; {
		var s step
		if s.exact = strings.HasPrefix(rest, "<"); s.exact {
			var closed bool
			if s.name, rest, closed = strings.Cut(rest[1:], ">"); !closed || rest != "" && rest[0] != '.' {
				return Field{}, fmt.Errorf("the field %q has a < that is not a whole step", text)
			}
			rest, more = strings.CutPrefix(rest, ".")
		} else {
			s.name, rest, more = strings.Cut(rest, ".")
			if term := schemaorg.Find(s.name, schemaorg.Property); term != nil && term.Successor != nil {
				s.current = term.Current().Name
			}
		}
		if s.name == "" {
			return Field{}, fmt.Errorf("the field %q has an empty step", text)
		}
		f.steps = append(f.steps, s)
	}
	return f, nil
}

// String returns the path as it was written.
func (f Field) String() string { return f.text }

// Values returns the values at the end of the path, in page order. An item that
// the path reaches twice counts once.
//
// Pages often give text where an item is expected, so the last step "name" also
// takes plain text or a link's text, and "url" takes a URL.
func (f Field) Values(it *item.Item) []item.Value {
	return new(Walker).Values(f, item.Value{Kind: item.Nested, Item: it})
}

// Strings returns the [Walker.Texts] of the values at the end of the path.
func (f Field) Strings(it *item.Item) []string { return new(Walker).Strings(f, it) }
