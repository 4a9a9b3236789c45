package lint

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about schema.org's types and properties, for both syntaxes.

// A typing is what is known of an item from its types.
type typing struct {
	schema bool              // its short names are schema.org's
	terms  []*schemaorg.Term // nil unless they are all that it has
}

func (c *checker) checkItems() {
	inSchema := map[*item.Item]bool{}
	for it := range c.page.Doc.All() {
		t := c.checkTypes(it, inSchema[it])
		if it.Syntax == item.JSONLD && it.ID != "" && it.IRI == "" && !strings.HasPrefix(it.ID, "_:") {
			c.checkURL(it.Span, "@id", it.ID)
		}
		for i, p := range slices.Concat(it.Properties, it.Reverse) {
			if !c.page.Work(len(p.Name)) {
				return
			}
			for _, v := range p.Values {
				if v.Kind == item.Nested && t.schema {
					inSchema[v.Item] = true
				}
			}
			if i >= len(it.Properties) {
				t.terms = nil // a reverse property is its value's
			}
			c.checkProperty(it, t, p)
		}
	}
}

func (c *checker) checkTypes(it *item.Item, inherited bool) typing {
	t, known := typing{schema: inherited}, it.Values("additionalType") == nil
	for i, written := range it.Types {
		name, isSchema := schemaorg.Cut(written)
		if i == 0 {
			t.schema = isSchema
		}
		var term *schemaorg.Term
		if isSchema && weburl.IsAbsolute(written) && c.page.Work(len(written)) {
			term = c.checkType(it, written, name)
		}
		t.terms, known = append(t.terms, term), known && term != nil && !term.IsA(schemaorg.Lookup("Role"))
	}
	if it.Syntax == item.JSONLD {
		_, t.schema = schemaorg.Cut(it.Vocabulary)
	}
	const maxTypes = 16 // each property is tried against each
	if !known || len(t.terms) > maxTypes {
		t.terms = nil
	}
	return t
}

// checkType returns the term for a type on schema.org, if there is one.
func (c *checker) checkType(it *item.Item, written, name string) *schemaorg.Term {
	base, _, extended := strings.Cut(name, "/") // Person/Teacher was schema.org's first way to extend
	term := schemaorg.Find(base, schemaorg.Type)
	span := func() item.Span { return c.findString(it, it.Span, strings.TrimPrefix(written, it.Vocabulary), false) }
	switch exact := strings.TrimPrefix(strings.TrimPrefix(written, "https"), "http") == "://schema.org/"+name; {
	case term == nil && schemaorg.Find(base, schemaorg.Member) != nil && schemaorg.Lookup(base) != nil:
		// Some members, such as the medical specialties, serve as types.
	case term == nil || term.Name != base || !exact && !strings.HasSuffix(written[:len(written)-len(name)], ".schema.org/") || strings.Contains(written, "//www."):
		c.add(unknownType, span(), written, func() words {
			w := words{fmt.Sprintf("schema.org has no type %s", quote(name)), "consumers ignore the item, or its type", "choose a type from https://schema.org/docs/full.html"}
			if meant := schemaorg.Suggest(base, schemaorg.Type, nil); meant != nil {
				if meant.Name == name {
					w.problem = fmt.Sprintf("%s is not how schema.org spells its types", quote(written))
				}
				if w.problem, w.fix = w.problem+spelling.Hint(meant.Name), "write "+meant.URL; it.Syntax == item.JSONLD {
					w.fix = "write " + quote(meant.Name)
				}
			}
			return w
		})
	case term.Successor != nil:
		c.reportSuperseded(span(), term)
	}
	if extended {
		return nil
	}
	return term
}

func (c *checker) reportSuperseded(span item.Span, term *schemaorg.Term) {
	c.add(superseded, span, term.Name, func() words {
		return words{
			fmt.Sprintf("%q is superseded by %q", term.Name, term.Current().Name),
			"consumers may look only for the new name",
			"write " + quote(term.Current().Name),
		}
	})
}

func (c *checker) checkProperty(it *item.Item, t typing, p item.Property) {
	name, isURL := schemaorg.Cut(p.Name)
	if !isURL {
		if name = p.Name; !t.schema || weburl.IsAbsolute(name) {
			return
		}
	}
	// Actions describe their inputs and outputs with these suffixes, and a slash marks an extension.
	if strings.HasSuffix(name, "-input") || strings.HasSuffix(name, "-output") || strings.Contains(name, "/") {
		return
	}
	term := schemaorg.Find(name, schemaorg.Property)
	fits := func(property *schemaorg.Term) bool {
		return t.terms == nil || len(property.Domains) == 0 || slices.ContainsFunc(t.terms, func(own *schemaorg.Term) bool { return own.IsAny(property.Domains) })
	}
	inDomain := term == nil || fits(term)
	for i := range p.Values {
		v := &p.Values[i]
		if c.explained[v.Span.Offset] {
			continue
		}
		// In JSON-LD a name is written once for all its values.
		if i == 0 || it.Syntax != item.JSONLD {
			switch span := func() item.Span { return c.findString(it, v.Span, p.Name, true) }; {
			case term == nil || term.Name != name:
				c.reportUnknownProperty(span(), name, fits)
			case term.Successor != nil:
				c.reportSuperseded(span(), term)
			case !inDomain:
				c.reportDomain(span(), t.terms[0], term)
			}
		}
		if term != nil && v.Kind != item.Nested {
			c.checkValue(it, term, v)
		}
	}
}

func (c *checker) reportUnknownProperty(span item.Span, name string, fits func(*schemaorg.Term) bool) {
	c.add(unknownProperty, span, name, func() words {
		w := words{fmt.Sprintf("schema.org has no property %s", quote(name)), "consumers ignore it", "use one of the type's properties, or a whole URL for one of your own"}
		if meant := schemaorg.Suggest(name, schemaorg.Property, fits); meant != nil {
			w.problem, w.fix = w.problem+spelling.Hint(meant.Name), "write "+quote(meant.Name)
		}
		return w
	})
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

func listNames(terms []*schemaorg.Term) string {
	const maxListed = 5
	var names []string
	for _, term := range terms[:min(len(terms), maxListed)] {
		names = append(names, term.Name)
	}
	if len(terms) > maxListed {
		names = append(names, "another that has it")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}

// findString moves a span in JSON-LD to a nearby string: back from a value to its name, or on from an item to its type.
func (c *checker) findString(it *item.Item, span item.Span, text string, before bool) item.Span {
	const reach = 256
	if it.Syntax != item.JSONLD || len(text) > reach {
		return span
	}
	source, quoted := c.page.Text(), []byte(strconv.Quote(text))
	from, to, index := int(span.Offset), min(int(span.Offset)+reach, len(source)), bytes.Index
	if before {
		from, to, index = max(from-reach, 0), from, bytes.LastIndex
	}
	at := index(source[from:to], quoted)
	if at < 0 {
		return span
	}
	return c.page.Span(html.Range{From: int32(from + at), To: int32(from + at + len(quoted))})
}
