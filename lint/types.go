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

// The rules about an item's types.

// An owner is an item, with what is known of it from its types and its place.
type owner struct {
	*item.Item
	dialect *dialect
	via     *schemaorg.Term   // the property of which it is a value, or nil
	schema  bool              // its short names are schema.org's
	terms   []*schemaorg.Term // those of its types that schema.org has
	exact   bool              // terms say all that it is, so it has only their properties
}

func (o *owner) is(typeName string) bool {
	wanted := schemaorg.Lookup(typeName)
	return slices.ContainsFunc(o.terms, func(t *schemaorg.Term) bool { return t.IsA(wanted) })
}

func (c *checker) checkTypes(o *owner) {
	const maxTypes = 16 // each property is tried against each
	o.exact = len(o.Types) > 0 && len(o.Types) <= maxTypes && o.Values("additionalType") == nil
	for i, written := range o.Types {
		name, isSchema := schemaorg.Cut(written)
		if i == 0 {
			o.schema = isSchema
		}
		var term *schemaorg.Term
		if isSchema && weburl.IsAbsolute(written) && c.page.Work(len(written)) {
			term = c.checkType(o, written, name)
		} else if _, isOld := schemaorg.CutDataVocabulary(written); isOld {
			c.reportDataVocabulary(o, written)
		}
		if term == nil {
			o.exact = false
		} else if len(o.terms) < maxTypes {
			o.terms = append(o.terms, term)
		}
	}
	// A datatype, such as Distance, is no Thing, but pages have long given it a name.
	o.exact = o.exact && o.is("Thing") && !o.is("Role")
	if o.dialect.declares {
		_, o.schema = schemaorg.Cut(o.Vocabulary)
	}
	if len(o.Whole().Types) == 0 {
		c.checkUntyped(o)
	}
}

// checkType returns the term for a type on schema.org, if there is one.
func (c *checker) checkType(o *owner, written, name string) *schemaorg.Term {
	base, _, extended := strings.Cut(name, "/") // Person/Teacher was schema.org's first way to extend
	term := schemaorg.Find(base, schemaorg.Type)
	switch {
	case term == nil && schemaorg.Find(base, schemaorg.Member) != nil && schemaorg.Lookup(base) != nil:
		// Some members, such as the medical specialties, serve as types.
	case term == nil && c.blocks.around(o.Span).unsure:
	case term == nil || term.Name != base || !isWellPrefixed(written, name):
		c.add(unknownType, c.blocks.spanOfType(o.Item, written), written, o.unknownTypeWords(written, base))
	case term.Successor != nil:
		c.reportSuperseded(c.blocks.spanOfType(o.Item, written), term)
	}
	if extended {
		return nil
	}
	return term
}

// isWellPrefixed reports whether a name follows schema.org's namespace, or that of one of its sections.
func isWellPrefixed(url, name string) bool {
	prefix := strings.TrimSuffix(url, name)
	if prefix == "https://schema.org/" || prefix == "http://schema.org/" {
		return true
	}
	return strings.HasSuffix(prefix, ".schema.org/") && !strings.Contains(prefix, "//www.")
}

// misspelledEffect says what happens to a name such as "recipe", which a profile still takes for schema.org's.
const misspelledEffect = "lenient consumers take it for the name that was meant, but to strict ones it is another"

func (o *owner) unknownTypeWords(written, name string) func() words {
	it, dialect := o.Item, o.dialect
	return func() words {
		w := words{
			"schema.org has no type " + quote(name),
			"consumers ignore the item, or its type",
			"choose a type from https://schema.org/docs/full.html",
		}
		if schemaorg.Find(name, schemaorg.Type) != nil {
			w.effect = misspelledEffect
		}
		meant := schemaorg.Suggest(name, schemaorg.Type, nil)
		switch {
		case meant == nil:
		case meant.Name != name:
			w.problem += spelling.Hint(meant.Name)
			w.fix = "write " + meant.URL
			if dialect.declares {
				w.fix = "write " + quote(meant.Name)
			}
		case it.Vocabulary != "" && written == it.Vocabulary+name:
			w.problem = fmt.Sprintf("the vocabulary %s makes this type %s", quote(it.Vocabulary), quote(written))
			w.fix = dialect.mendPrefix
		default:
			w.problem = quote(written) + " is not how schema.org spells its types"
			w.fix = "write " + meant.URL
		}
		return w
	}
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

func (c *checker) reportDataVocabulary(o *owner, written string) {
	c.add(dataVocabulary, c.blocks.spanOfType(o.Item, written), written, func() words {
		fix := "use a type of schema.org, with its properties"
		if successor := schemaorg.Parse(written, schemaorg.Type); successor != nil {
			fix = "use " + successor.URL + ", with its properties"
		}
		return words{quote(written) + " is a type of data-vocabulary.org", "Google no longer reads it", fix}
	})
}

// impliesType reports whether a property takes one type of item, which consumers then assume.
// It is false for the items that rich results show, where no consumer is known to assume one.
func impliesType(property *schemaorg.Term) bool {
	if property == nil || property.Name == "review" || slices.Contains(structured, property.Name) {
		return false
	}
	itemTypes := 0
	for _, r := range property.Ranges {
		if r.Name != "Text" && r.Name != "URL" {
			itemTypes++
		}
	}
	return itemTypes == 1
}

// checkUntyped reports an item with no type, if it is plainly meant to be one of schema.org's.
func (c *checker) checkUntyped(o *owner) {
	// An itemid without an itemtype has a rule of its own.
	isOnlyLink := o.ID != "" && (o.via != nil || !o.dialect.declares)
	isExplained := c.blocks.mistyped[o.Span.Offset] || c.blocks.around(o.Span).repaired || c.explained[o.Span.Offset]
	if isOnlyLink || isExplained || impliesType(o.via) {
		return
	}
	guessed := *o
	hasAllProperties := len(c.doc.Loops) == 0 // or pruning may have taken some
	isGuess := !o.schema && !o.dialect.declares && o.via == nil && hasAllProperties
	guessed.schema = o.schema || isGuess
	known := 0
	for _, p := range o.Properties {
		if name, ok := guessed.schemaName(p.Name); ok && schemaorg.Find(name, schemaorg.Property) != nil {
			known++
		}
	}
	isWrongGuess := isGuess && known < len(o.Properties)
	if known == 0 || isWrongGuess {
		return
	}
	subject := ""
	fix := o.dialect.addType
	if o.via != nil {
		subject = o.via.Name
		fix += ", such as " + listNames(o.via.Ranges)
	}
	c.add(missingType, o.Span, subject, func() words {
		return words{"this item has no type", "consumers cannot tell what it is, and may ignore it", fix}
	})
}
