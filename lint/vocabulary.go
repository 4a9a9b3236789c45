package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The walk over the items of every syntax that can use schema.org, and the rules about their properties' names.

// A nesting is what an item takes from the one that holds it. Its fields are those of [owner].
type nesting struct {
	via    *schemaorg.Term
	schema bool
}

func (c *checker) checkItems() {
	nestings := make(map[*item.Item]nesting, len(c.items))
	for _, it := range c.items {
		inherited := nestings[it]
		o := &owner{Item: it, dialect: dialectOf(it), via: inherited.via, schema: inherited.schema}
		c.checkTypes(o)
		isUnresolved := it.ID != "" && it.IRI == "" && !strings.HasPrefix(it.ID, "_:")
		if isUnresolved && o.dialect.identifier != "" {
			c.checkURL(it.Span, o.dialect.identifier, it.ID)
		}
		for i := range it.Properties {
			p := &it.Properties[i]
			term := c.checkProperty(o, p)
			for j := range p.Values {
				v := &p.Values[j]
				if v.Kind == item.Nested && o.schema {
					nestings[v.Item] = nesting{term, true}
				}
				if term != nil {
					c.checkValue(slot{o, term, v, strings.TrimSpace(v.Text)})
				}
			}
		}
		o.exact = false // a reverse property belongs to its value, so it need not fit this item's type
		for i := range it.Reverse {
			c.checkProperty(o, &it.Reverse[i])
		}
		if c.page.Err() != nil {
			return
		}
	}
}

// schemaName returns the name that a property has in schema.org, if it is meant to be one of that vocabulary.
func (o *owner) schemaName(written string) (name string, ok bool) {
	name, isURL := schemaorg.Cut(written)
	if !isURL {
		if !o.schema || weburl.IsAbsolute(written) {
			return "", false
		}
		name = written
	}
	// Actions describe their inputs and outputs with these suffixes, and a slash marks an extension.
	isOther := strings.HasSuffix(name, "-input") || strings.HasSuffix(name, "-output") || strings.Contains(name, "/")
	return name, !isOther
}

func (o *owner) mayHave(property *schemaorg.Term) bool {
	isDomain := func(own *schemaorg.Term) bool { return own.IsAny(property.Domains) }
	return !o.exact || len(property.Domains) == 0 || slices.ContainsFunc(o.terms, isDomain)
}

// checkProperty checks a property's name, and returns its term if it has one.
func (c *checker) checkProperty(o *owner, p *item.Property) *schemaorg.Term {
	name, ok := o.schemaName(p.Name)
	if !c.page.Work(len(p.Name)) || !ok {
		return nil
	}
	term := schemaorg.Find(name, schemaorg.Property)
	isKnown := term != nil && term.Name == name
	isRight := isKnown && term.Successor == nil && o.mayHave(term)
	mayBeDefinedElsewhere := term == nil && c.blocks.around(o.Span).unsure
	if isRight || mayBeDefinedElsewhere {
		return term
	}
	for _, span := range spansOfName(p) {
		switch {
		case c.explained[span.Offset]:
		case !isKnown:
			c.reportUnknownProperty(span, name, *o)
		case term.Successor != nil:
			c.reportSuperseded(span, term)
		default:
			c.reportDomain(span, o.terms[0], term)
		}
	}
	return term
}

// spansOfName returns where a name is written: once for all its values, or with each.
func spansOfName(p *item.Property) (spans []item.Span) {
	if p.Span.Line > 0 {
		return []item.Span{p.Span}
	}
	for i := range p.Values {
		spans = append(spans, p.Values[i].Span)
	}
	return spans
}

func (c *checker) reportUnknownProperty(span item.Span, name string, o owner) {
	c.add(unknownProperty, span, name, func() words {
		w := words{
			"schema.org has no property " + quote(name),
			"consumers ignore it",
			"use one of the type's properties, or a whole URL for one of your own",
		}
		if schemaorg.Find(name, schemaorg.Property) != nil {
			w.effect = misspelledEffect
		}
		if meant := c.suggestProperty(name, &o); meant != nil {
			w.problem += spelling.Hint(meant.Name)
			w.fix = "write " + quote(meant.Name)
		}
		return w
	})
}

// A slip is an unknown name, on an item of a type.
type slip struct {
	name  string
	owner *schemaorg.Term // nil if the item may have any property
}

func (c *checker) suggestProperty(name string, o *owner) *schemaorg.Term {
	if o.exact && len(o.terms) > 1 {
		return schemaorg.Suggest(name, schemaorg.Property, o.mayHave)
	}
	key := slip{name: name}
	if o.exact {
		key.owner = o.terms[0]
	}
	meant, isKnown := c.suggestions[key]
	if !isKnown {
		meant = schemaorg.Suggest(name, schemaorg.Property, o.mayHave)
		c.suggestions[key] = meant
	}
	return meant
}

func (c *checker) reportDomain(span item.Span, owner, property *schemaorg.Term) {
	c.add(wrongDomain, span, owner.Name+"."+property.Name, func() words {
		return words{
			fmt.Sprintf("%s has no property %q", owner.Name, property.Name),
			"consumers ignore it there",
			"move it to an item of type " + listNames(property.Domains),
		}
	})
}
