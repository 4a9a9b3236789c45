package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// paths name values: "a.b|c" is each b of each a, and each c. A step has these forms:
//
//	name        a property's values
//	name:Type   those that are items of a type
//	name=Word   those that are a word, or the member of an enumeration with that name
//	name!other  those that are items without another property
//	^name       the items that have this one as a value of the property
//	:Type       the item itself, if it has the type
type paths [][]step

type step struct {
	name    string
	inverse bool
	of      schemaType
	word    string
	without []string
}

func (p *paths) UnmarshalText(text []byte) error {
	for alternative := range strings.SplitSeq(string(text), "|") {
		var steps []step
		for written := range strings.SplitSeq(strings.TrimSpace(alternative), ".") {
			s, err := parseStep(written)
			if err != nil {
				return err
			}
			steps = append(steps, s)
		}
		*p = append(*p, steps)
	}
	return nil
}

func parseStep(text string) (s step, err error) {
	text, s.inverse = strings.CutPrefix(text, "^")
	if name, others, found := strings.Cut(text, "!"); found {
		text = name
		s.without = strings.Split(others, "!")
	}
	text, s.word, _ = strings.Cut(text, "=")
	name, typeName, hasType := strings.Cut(text, ":")
	s.name = name
	if hasType {
		err = s.of.UnmarshalText([]byte(typeName))
	}
	isItself := name == "" && hasType
	if !isItself && schemaorg.Lookup(strings.TrimSuffix(name, "-input")) == nil {
		return s, fmt.Errorf("schema.org has no property %q", name)
	}
	return s, err
}

// names returns the alternatives that an author can add to the item itself.
func (p paths) names() (names []string) {
	for _, steps := range p {
		var parts []string
		for _, s := range steps {
			parts = append(parts, s.name)
		}
		name := strings.Join(parts, ".")
		if !steps[0].inverse && name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// A visitor is given a value and the name of its property, and reports whether it wants more.
type visitor func(name string, v *item.Value) bool

// visit goes through the values at some paths from an item, and reports whether it reached their end.
func (j *judge) visit(p paths, it *item.Item, visit visitor) bool {
	for _, steps := range p {
		if !j.follow(steps, it, visit) {
			return false
		}
	}
	return true
}

func (j *judge) has(p paths, it *item.Item) bool {
	return !j.visit(p, it, func(string, *item.Value) bool { return false })
}

func (j *judge) follow(steps []step, it *item.Item, visit visitor) bool {
	s := &steps[0]
	values := j.valuesOf(it, s)
	for i := range values {
		v := &values[i]
		switch {
		case !j.page.Work(costOf(v)):
			return false
		case !j.passes(v, s):
		case len(steps) == 1:
			if !visit(s.name, v) {
				return false
			}
		case v.Item != nil:
			if !j.follow(steps[1:], v.Item.Whole(), visit) {
				return false
			}
		}
	}
	return true
}

// costOf bounds the work of testing a value, which many verdicts may share.
func costOf(v *item.Value) int {
	if v.Item != nil {
		return 1 + len(v.Item.Whole().Properties)
	}
	return 1 + len(v.Text)
}

func (j *judge) valuesOf(it *item.Item, s *step) (values []item.Value) {
	switch {
	case s.name == "":
		return []item.Value{valueOf(it)}
	case !s.inverse:
		j.page.Work(len(it.Properties))
		return markup.Values(it, s.name)
	}
	mentions := j.nodeOf(it).mentions
	j.page.Work(len(mentions))
	for _, m := range mentions {
		if markup.IsNamed(m.property, s.name) {
			values = append(values, valueOf(m.by))
		}
	}
	return values
}

func valueOf(it *item.Item) item.Value { return item.Value{Kind: item.Nested, Item: it, Span: it.Span} }

func (j *judge) passes(v *item.Value, s *step) bool {
	if v.Item != nil && slices.ContainsFunc(s.without, func(name string) bool { return markup.Values(v.Item, name) != nil }) {
		return false
	}
	if s.of.Term != nil {
		return v.Item != nil && j.hasType(v.Item, []schemaType{s.of})
	}
	return s.word == "" || markup.IsNamed(strings.TrimSpace(v.Text), s.word)
}
