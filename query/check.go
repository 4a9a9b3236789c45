package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// An UnknownError says that a name is not in the vocabulary.
type UnknownError struct {
	Kind       string // "type" or "field"
	Name       string
	Suggestion string // what was likely meant, or ""
}

// Error says "did you mean" where it can.
func (e *UnknownError) Error() string {
	message := fmt.Sprintf("schema.org has no %s %q%s", e.Kind, e.Name, spelling.Hint(e.Suggestion))
	if e.Kind == "type" {
		return message + " (give a type of another vocabulary as a URL)"
	}
	return message + fmt.Sprintf(" (write <%s> to ask for exactly that name)", e.Name)
}

// Check returns an [*UnknownError] if a step looks like a slip for a schema.org property. Other unknown
// names pass, since pages may use any. The types, if given, are those of the items that the field is for.
func (f Field) Check(types ...Type) error {
	var owners []*schemaorg.Term
	for _, t := range types {
		if t.term == nil {
			return nil
		}
		owners = append(owners, t.term)
	}
	for _, p := range f.paths {
		if err := p.check(owners); err != nil {
			return err
		}
	}
	return nil
}

func (p path) check(owners []*schemaorg.Term) error {
	for _, s := range p {
		if term := schemaorg.Find(s.name, schemaorg.Property); term != nil {
			owners = term.Ranges
			continue
		}
		if s.kind != looseName {
			return nil
		}
		if meant := suggestProperty(s.name, owners); meant != nil {
			return &UnknownError{Kind: "field", Name: s.name, Suggestion: meant.Name}
		}
	}
	return nil
}

// suggestProperty prefers a property that one of the owners has.
func suggestProperty(name string, owners []*schemaorg.Term) *schemaorg.Term {
	fits := func(property *schemaorg.Term) bool {
		return slices.ContainsFunc(owners, func(owner *schemaorg.Term) bool { return owner.IsAny(property.Domains) })
	}
	return cmp.Or(schemaorg.Suggest(name, schemaorg.Property, fits), schemaorg.Suggest(name, schemaorg.Property, nil))
}
