// Package query finds things in a document by what they are, whatever the syntax,
// the depth and the spelling of schema.org.
//
// A [Type] chooses items. A [Field] chooses values: it is one or more paths, and a path is a list
// of steps from item to item. A [Thing] is all the items that describe the same thing.
package query

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// A Field names values, as in "author.name" or "cost=offers.price|offers.lowPrice".
//
// It is an optional name and "=", then paths between "|". The first path that finds anything gives the values.
//
// Each step of a path is a property's name in any letter case, or the last part of a name that is a URL.
// A step in angle brackets, such as <https://example.org/size>, is taken exactly. A path may end in @id or @type.
//
// A path may also be the name of one of the page's tags, whatever item it starts from: "og:title",
// "product:price:amount", "twitter:image" or "dc.creator"; "meta:" and the name of any meta tag; or
// "page:title", "page:h1", "page:canonical" or "page:lang". The last two kinds are in [item.Document.Outline].
type Field struct {
	text  string
	name  string
	paths []path
}

// ParseField reads a field.
func ParseField(text string) (Field, error) {
	f := Field{text: text, name: text}
	rest := text
	if name, after, found := cutOutsideBrackets(text, '='); found {
		f.name = strings.TrimSpace(name)
		rest = after
		if f.name == "" {
			return Field{}, fmt.Errorf("the field %q has no name before its =", text)
		}
	}
	for more := true; more; {
		var written string
		written, rest, more = cutOutsideBrackets(rest, '|')
		p, err := parsePath(strings.TrimSpace(written))
		if err != nil {
			return Field{}, fmt.Errorf("the field %q %w", text, err)
		}
		f.paths = append(f.paths, p)
	}
	return f, nil
}

// SplitFields parts a list of fields at the commas that are outside angle brackets.
func SplitFields(list string) (fields []string) {
	for more := true; more; {
		var field string
		field, list, more = cutOutsideBrackets(list, ',')
		fields = append(fields, strings.TrimSpace(field))
	}
	return fields
}

func cutOutsideBrackets(text string, separator byte) (before, after string, found bool) {
	inside := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '<' || c == '>':
			inside = c == '<'
		case c == separator && !inside:
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

// String returns the field as it was written.
func (f Field) String() string { return f.text }

// Name returns the name of the field's column: the one before its "=", or else the whole field.
func (f Field) Name() string { return f.name }

// Values returns the values at the end of the path, in page order. An item that the path reaches twice counts once.
// To reach the page's tags from another item, use a [Walker] that has the document.
//
// Pages often give text where an item is expected, so the last step "name" also
// takes plain text or a link's text, and "url" takes a URL.
func (f Field) Values(it *item.Item) []item.Value { return new(Walker).Values(f, valueOf(it)) }

// Strings returns the [Walker.Texts] of the values at the end of the path.
func (f Field) Strings(it *item.Item) []string { return new(Walker).Strings(f, it) }

func valueOf(it *item.Item) item.Value { return item.Value{Kind: item.Nested, Item: it} }
