package query

import (
	"fmt"

	"github.com/itemgraph/itemgraph/internal/paths"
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
	for _, p := range paths.Field(f).Paths() {
		if written, meant := p.Slip(owners); meant != nil {
			return &UnknownError{Kind: "field", Name: written, Suggestion: meant.Name}
		}
	}
	return nil
}
