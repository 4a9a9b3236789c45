package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// A Requirement says that a page must have an item of a type with a value for each of some fields.
// One such item is enough, since pages also mention others in passing.
type Requirement struct {
	name   string
	types  []query.Type
	fields []query.Field
}

// UnmarshalText reads a requirement such as "Product" or "Product:name,offers.price".
func (r *Requirement) UnmarshalText(text []byte) (err error) {
	// A type that is a URL has a colon of its own.
	written, searchFrom := string(text), 0
	if scheme, _, ok := strings.Cut(written, "://"); ok && !strings.Contains(scheme, ":") {
		searchFrom = len(scheme) + len("://")
	}
	name, paths, _ := strings.Cut(written[searchFrom:], ":")
	*r = Requirement{name: strings.TrimSpace(written[:searchFrom] + name)}
	if r.types, err = query.ParseTypes(r.name); err != nil || strings.TrimSpace(paths) == "" {
		return err
	}
	for path := range strings.SplitSeq(paths, ",") {
		field, err := query.ParseField(strings.TrimSpace(path))
		if err == nil {
			err = field.Check(r.types...)
		}
		if err != nil {
			return err
		}
		r.fields = append(r.fields, field)
	}
	return nil
}

// checkRequirements reads the page again, as --fields does, so it must come last.
func (c *checker) checkRequirements(requirements []Requirement) {
	if len(requirements) == 0 {
		return
	}
	if _, err := c.run.Read(&pipeline.Request{Syntaxes: item.AllSyntaxes, Reading: page.Reading{Tidy: true}}); err != nil {
		return
	}
	for _, r := range requirements {
		best, lacking := c.bestMatch(&r)
		if best == nil {
			c.add(required, item.Span{Line: 1, Column: 1}, r.name, func() words {
				return words{
					"the page has no item of type " + r.name,
					"consumers that look for one find nothing",
					"restore the markup, or change the requirement",
				}
			})
		}
		for _, field := range lacking {
			c.add(required, best.Span, r.name+":"+field.String(), func() words {
				return words{
					fmt.Sprintf("this %s has no value for %q", r.name, field),
					"consumers that need it may ignore the item",
					"add the property, or change the requirement",
				}
			})
		}
	}
}

// bestMatch returns the first item of the type that lacks the fewest fields, and those fields.
func (c *checker) bestMatch(r *Requirement) (best *item.Item, lacking []query.Field) {
	for _, it := range query.Select(c.page.Doc, r.types...) {
		var walker query.Walker
		absent := slices.DeleteFunc(slices.Clone(r.fields), func(f query.Field) bool {
			return len(walker.Values(f, item.Value{Kind: item.Nested, Item: it})) > 0
		})
		if best == nil || len(absent) < len(lacking) {
			best, lacking = it, absent
		}
		if !c.page.Work(walker.Cost()) || len(lacking) == 0 {
			break
		}
	}
	return best, lacking
}
