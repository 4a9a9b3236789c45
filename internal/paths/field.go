// Package paths is the one language in which fields, kinds of table, struct tags and lint name values.
// Package query is its public face, and describes how it is written.
//
// A [Field] is one or more paths. A [Path] is a list of steps, each from an item to some of its values.
// A [Walker] follows them. A page path, such as og:title or css(h1), starts from the page and not from an item.
package paths

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/selector"
)

// A Field is some paths with a name, as in "cost=offers.price|offers.lowPrice".
type Field struct {
	text  string
	name  string
	paths []Path
}

// ParseField reads a field that a user wrote.
func ParseField(text string) (Field, error) {
	f, err := ParseVisitField(text)
	for _, path := range f.paths {
		if slices.ContainsFunc(path.steps, step.isOnlyForVisit) {
			const refusal = "the field %q has an unknown step; a step is a name, a name[Type], @id, @type or <any name>"
			return Field{}, fmt.Errorf(refusal, text)
		}
	}
	return f, err
}

// ParseVisitField also takes the steps that only [Walker.Visit] follows, which are for lint's profiles:
// "^name", "@this", "[=Word]", "[!name]" and "[!Type]".
func ParseVisitField(text string) (Field, error) {
	f := Field{text: text, name: text}
	rest := text
	if name, after, found := cutOutsideBrackets(text, '='); found {
		f.name = strings.TrimSpace(name)
		rest = after
		if f.name == "" {
			return Field{}, fmt.Errorf("the field %q has no name before its =", text)
		}
	}
	for _, written := range Split(rest, '|') {
		steps, err := parseSteps(written)
		if err != nil {
			return Field{}, fmt.Errorf("the field %q %w", text, err)
		}
		f.paths = append(f.paths, Path{written, steps})
	}
	return f, nil
}

// Split parts text at each separator that is outside brackets, and trims the parts.
func Split(text string, separator byte) (parts []string) {
	for more := true; more; {
		var part string
		part, text, more = cutOutsideBrackets(text, separator)
		parts = append(parts, strings.TrimSpace(part))
	}
	return parts
}

func cutOutsideBrackets(text string, separator byte) (before, after string, found bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case separator:
			return text[:i], text[i+1:], true
		case '(':
			inner, _, _ := selector.Cut(text[i+1:])
			i += len(inner)
		case '<':
			inner, _, _ := strings.Cut(text[i+1:], ">")
			i += len(inner)
		case '[':
			inner, _, _ := strings.Cut(text[i+1:], "]")
			i += len(inner)
		}
	}
	return text, "", false
}

// String returns the field as it was written.
func (f Field) String() string { return f.text }

// Name returns what stands before the field's "=", or else the whole field.
func (f Field) Name() string { return f.name }

// Paths returns the field's paths, which must not be changed.
func (f Field) Paths() []Path { return f.paths }
