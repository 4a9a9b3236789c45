package paths

import (
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Visitor is given a value and the name of its step, and reports whether it wants more.
type Visitor func(name string, v *item.Value) bool

// Visit goes through the values of all of a field's paths, and reports whether it reached their end.
//
// It is for judging markup, so it forgives less than [Walker.Values]: a name is one of schema.org and of no other
// vocabulary, and nothing stands in for a property that is missing. It knows no page paths.
func (w *Walker) Visit(f Field, from *item.Item, visit Visitor) bool {
	for _, p := range f.paths {
		if !w.visit(p.steps, from.Whole(), visit) {
			return false
		}
	}
	return true
}

func (w *Walker) visit(path steps, it *item.Item, visit Visitor) bool {
	s := &path[0]
	var values []item.Value
	if s.kind == looseName {
		values = w.schemaProperty(it, s.name)
	} else {
		values = w.find(s, it, it.Span)
	}
	for i := range values {
		v := &values[i]
		goesOn := w.Charge(1 + len(v.Text)) // a visitor may read it all, and many may share it
		switch {
		case !goesOn || !w.passes(v, s.filter):
		case len(path) == 1:
			goesOn = visit(s.name, v)
		case v.Item != nil:
			goesOn = w.visit(path[1:], v.Item.Whole(), visit)
		}
		if !goesOn {
			return false
		}
	}
	return true
}

func (w *Walker) schemaProperty(it *item.Item, name string) []item.Value {
	if len(it.Properties) >= manyProperties {
		return w.indexOf(it).schema[strings.ToLower(name)]
	}
	for i := range it.Properties {
		if p := &it.Properties[i]; IsSchemaName(p.Name, name) {
			return p.Values
		}
	}
	return nil
}

// IsSchemaName reports whether text is a name, or schema.org's URL for it, in any letter case.
func IsSchemaName(written, name string) bool {
	start := len(written) - len(name)
	startsName := start == 0 || (start > 0 && written[start-1] == '/')
	if !startsName || !strings.EqualFold(written[start:], name) {
		return false
	}
	if start == 0 {
		return true
	}
	_, isSchema := schemaorg.Cut(written)
	return isSchema
}

// schemaKey is equal for the spellings that [IsSchemaName] takes for one name.
func schemaKey(written string) string {
	if name, isSchema := schemaorg.Cut(written); isSchema {
		written = name
	}
	return strings.ToLower(written)
}
