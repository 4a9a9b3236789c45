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
	return f.From(item.Value{Kind: item.Nested, Item: it})
}

// From is [Field.Values] for a path that starts at any value.
func (f Field) From(start item.Value) []item.Value {
	values := []item.Value{start}
	for i := range f.steps {
		if len(values) == 1 {
			values = f.steps[i].from(&values[0])
			continue
		}
		var next []item.Value
		seen := make(map[*item.Item]bool, len(values))
		for j := range values {
			if it := values[j].Item.Whole(); it == nil || !seen[it] {
				seen[it], next = true, append(next, f.steps[i].from(&values[j])...)
			}
		}
		values = next
	}
	return values
}

// from returns what one step finds. The slice may be an item's own.
func (s *step) from(v *item.Value) []item.Value {
	it := v.Item.Whole()
	if found := s.find(it, v.Span); len(found) > 0 {
		return found
	}
	isURL := v.Kind == item.URL || v.Kind == item.Reference && !strings.HasPrefix(v.Text, "_:")
	switch {
	case v.Kind == item.Nested:
	case isURL && (s.name == "url" || s.name == "contentUrl" || s.name == "@id"):
		return []item.Value{{Kind: item.URL, Text: v.Text, Detail: v.Detail, Span: v.Span}}
	case s.name != "name" && s.name != "text":
	case v.Detail != nil && v.Detail.LinkText != "":
		return []item.Value{{Text: v.Detail.LinkText, Span: v.Span}}
	case v.Kind != item.URL && v.Kind != item.Reference:
		return []item.Value{*v}
	}
	return nil
}

func (s *step) find(it *item.Item, span item.Span) (found []item.Value) {
	switch {
	case it == nil:
		return nil
	case s.name == "@id" && it.ID != "":
		return []item.Value{{Kind: item.URL, Text: it.ID, Span: span}}
	case s.name == "@type":
		for _, url := range it.Types {
			found = append(found, item.Value{Kind: item.URL, Text: url, Span: span})
		}
		return found
	}
	if found = it.Values(s.name); found != nil || s.exact {
		return found
	}
	for _, p := range it.Properties {
		if name := p.Name[strings.LastIndexAny(p.Name, "/#")+1:]; strings.EqualFold(name, s.name) || name == s.current && name != "" {
			return p.Values
		}
	}
	return nil
}

// Strings returns the [Texts] of the values at the end of the path.
func (f Field) Strings(it *item.Item) (texts []string) {
	for _, v := range f.Values(it) {
		for _, text := range Texts(v) {
			texts = append(texts, text.Text)
		}
	}
	return texts
}
