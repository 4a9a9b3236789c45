package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// A Requirement says that a page must have an item of a type, with a value for each of some fields.
//
//	Product:name,offers.price     one such item is enough
//	every Offer:price             all of them must have the fields, through every value on the way
//	main Product:offers.price     the one that the page is about must have them
//	Product|Book:sku|gtin         one of the types, and one of the paths
type Requirement struct {
	scope  *scope
	name   string // of the types, as written
	types  []query.Type
	fields []requiredField
}

// A scope says which items a requirement is about.
type scope struct {
	prefix string
	absent string // says that the page has none, before the type's name
	check  func(*checker, *Requirement, *query.Walker) (found bool)
}

var scopes = []scope{
	{"every ", "the page has no item of type ", (*checker).checkEvery},
	{"main ", "the page is not plainly about one item of type ", (*checker).checkMain},
	{"", "the page has no item of type ", (*checker).checkBest},
}

// A requiredField is a field that is also cut in two, so that "every" can ask the rest of each value on the way.
// With "offers.price|offers.lowPrice", through is "offers" and rest is "price|lowPrice".
type requiredField struct {
	query.Field
	through []query.Field
	rest    query.Field
}

// UnmarshalText reads a requirement.
func (r *Requirement) UnmarshalText(text []byte) (err error) {
	written := strings.TrimSpace(string(text))
	i := slices.IndexFunc(scopes, func(s scope) bool { return strings.HasPrefix(written, s.prefix) })
	name, paths := cutTypes(written[len(scopes[i].prefix):])
	*r = Requirement{scope: &scopes[i], name: strings.TrimSpace(name)}
	names := strings.Split(r.name, "|")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	r.types, err = query.ParseTypes(names...)
	if err != nil || strings.TrimSpace(paths) == "" {
		return err
	}
	for _, path := range query.SplitFields(paths) {
		field, err := parseRequiredField(strings.TrimSpace(path), r.types)
		if err != nil {
			return err
		}
		r.fields = append(r.fields, field)
	}
	return nil
}

// cutTypes cuts at the first colon that is not that of a URL's scheme.
func cutTypes(text string) (types, fields string) {
	for i := range len(text) {
		if text[i] == ':' && !strings.HasPrefix(text[i:], "://") {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func parseRequiredField(text string, types []query.Type) (f requiredField, err error) {
	f.Field, err = query.ParseField(text)
	if err != nil {
		return f, err
	}
	if err := f.Check(types...); err != nil {
		return f, err
	}
	f.rest = f.Field
	if paths.Field(f.Field).Paths()[0].OnPage() || strings.ContainsAny(text, "<:=") {
		return f, nil // its dots need not part steps
	}
	alternatives := strings.Split(strings.ReplaceAll(text, " ", ""), "|")
	for {
		first, _, _ := strings.Cut(alternatives[0], ".")
		if slices.ContainsFunc(alternatives, func(path string) bool { return !strings.HasPrefix(path, first+".") }) {
			break
		}
		step, err := query.ParseField(first)
		if err != nil {
			return f, err
		}
		f.through = append(f.through, step)
		for i := range alternatives {
			alternatives[i] = alternatives[i][len(first+"."):]
		}
	}
	f.rest, err = query.ParseField(strings.Join(alternatives, "|"))
	return f, err
}

func (c *checker) checkRequirements() {
	for i := range c.options.Require {
		r := &c.options.Require[i]
		if r.scope == nil {
			continue // the zero Requirement asks nothing
		}
		walker := paths.NewWalker(c.tidied(), c.page.Limits)
		found := r.scope.check(c, r, (*query.Walker)(walker))
		if !c.page.Work(walker.Cost()) || found {
			continue
		}
		c.add(required, wholePage, r.scope.prefix+r.name, func() words {
			return words{
				r.scope.absent + r.name,
				"consumers that look for one find nothing",
				"restore the markup, or change the requirement",
			}
		})
	}
}

// lacking returns the fields that none of some items has a value for.
func (r *Requirement) lacking(walker *query.Walker, items ...*item.Item) []requiredField {
	return slices.DeleteFunc(slices.Clone(r.fields), func(f requiredField) bool {
		hasValue := func(it *item.Item) bool { return len(walker.Values(f.Field, valueOf(it))) > 0 }
		return slices.ContainsFunc(items, hasValue)
	})
}

func valueOf(it *item.Item) item.Value { return item.Value{Kind: item.Nested, Item: it, Span: it.Span} }

// checkBest reports on the first item that lacks the fewest fields.
func (c *checker) checkBest(r *Requirement, walker *query.Walker) bool {
	var best *item.Item
	var lacking []requiredField
	for _, it := range query.Select(c.tidied(), r.types...) {
		if absent := r.lacking(walker, it); best == nil || len(absent) < len(lacking) {
			best = it
			lacking = absent
		}
		if len(lacking) == 0 || walker.Err() != nil {
			break
		}
	}
	for _, f := range lacking {
		c.reportLacking(r, best.Span, f)
	}
	return best != nil
}

func (c *checker) checkMain(r *Requirement, walker *query.Walker) bool {
	main := c.mainThing(r.types...)
	thing := slices.Concat(main.Own, main.Shared) // a variant inherits from its group
	if len(thing) == 0 {
		return false
	}
	for _, f := range r.lacking(walker, thing...) {
		c.reportLacking(r, thing[0].Span, f)
	}
	return true
}

func (c *checker) checkEvery(r *Requirement, walker *query.Walker) bool {
	items := query.Select(c.tidied(), r.types...)
	for _, it := range items {
		for _, f := range r.fields {
			c.checkThrough(r, walker, f, valueOf(it), f.through)
		}
	}
	return len(items) > 0
}

// checkThrough asks for the rest of a field from each value at the end of some steps.
func (c *checker) checkThrough(r *Requirement, w *query.Walker, f requiredField, from item.Value, steps []query.Field) {
	next := f.rest
	if len(steps) > 0 {
		next = steps[0]
	}
	values := w.Values(next, from)
	if len(values) == 0 && w.Err() == nil {
		c.reportLacking(r, from.Span, f)
	}
	for i := 0; len(steps) > 0 && i < len(values); i++ {
		c.checkThrough(r, w, f, values[i], steps[1:])
	}
}

func (c *checker) reportLacking(r *Requirement, span item.Span, f requiredField) {
	c.add(required, span, r.scope.prefix+r.name+":"+f.String(), func() words {
		return words{
			fmt.Sprintf("this %s has no value for %q", r.name, f.String()),
			"consumers that need it may ignore the item",
			"add the property, or change the requirement",
		}
	})
}
