package paths

import (
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// manyProperties is the size from which an item is indexed. Thousands of others may share it, and each look into it.
const manyProperties = 64

// An index finds the properties of a large item. Where names clash, it has the first.
type index struct {
	exact map[string][]item.Value
	loose map[string][]item.Value // by short names in lower case
	// schema has only the properties of schema.org, by their names in lower case.
	schema map[string][]item.Value
}

func (w *Walker) indexOf(it *item.Item) *index {
	if known := w.indexes[it]; known != nil {
		return known
	}
	made := &index{map[string][]item.Value{}, map[string][]item.Value{}, map[string][]item.Value{}}
	for i := len(it.Properties) - 1; i >= 0; i-- {
		p := &it.Properties[i]
		made.exact[p.Name] = p.Values
		made.loose[strings.ToLower(shortName(p.Name))] = p.Values
		made.schema[schemaKey(p.Name)] = p.Values
		w.Charge(entryCost + len(p.Name))
	}
	if w.indexes == nil {
		w.indexes = map[*item.Item]*index{}
	}
	w.indexes[it] = made
	return made
}

// Property is [item.Item.Values], in a time that does not grow with the item.
func (w *Walker) Property(it *item.Item, name string) []item.Value {
	if it == nil || len(it.Properties) < manyProperties {
		return it.Values(name)
	}
	return w.indexOf(it).exact[name]
}

// Get is [item.Item.Get], in a time that does not grow with the item.
func (w *Walker) Get(it *item.Item, name string) item.Value {
	if values := w.Property(it, name); len(values) > 0 {
		return values[0]
	}
	return item.Value{}
}

// looseProperty returns the values of the first property that a loose step stands for.
func (w *Walker) looseProperty(it *item.Item, s *step) []item.Value {
	if len(it.Properties) >= manyProperties {
		loose := w.indexOf(it).loose
		if found := loose[strings.ToLower(s.name)]; found != nil || s.current == "" {
			return found
		}
		return loose[strings.ToLower(s.current)]
	}
	const longName = 256
	for i := range it.Properties {
		p := &it.Properties[i]
		if len(p.Name) > longName {
			w.Charge(len(p.Name))
		}
		if s.matches(p.Name) {
			return p.Values
		}
	}
	return nil
}
