package paths

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// Slip returns the first step that looks like a slip for a schema.org property, with that property, or else nil.
// The owners, if given, are the types of the items that the path starts from.
func (p Path) Slip(owners []*schemaorg.Term) (written string, meant *schemaorg.Term) {
	for _, s := range p.steps {
		if term := schemaorg.Find(s.name, schemaorg.Property); term != nil {
			owners = term.Ranges
			continue
		}
		if s.kind != looseName {
			break
		}
		if meant := suggestProperty(s.name, owners); meant != nil {
			return s.name, meant
		}
	}
	return "", nil
}

// suggestProperty prefers a property that one of the owners has.
func suggestProperty(name string, owners []*schemaorg.Term) *schemaorg.Term {
	fits := func(property *schemaorg.Term) bool {
		return slices.ContainsFunc(owners, func(owner *schemaorg.Term) bool { return owner.IsAny(property.Domains) })
	}
	return cmp.Or(schemaorg.Suggest(name, schemaorg.Property, fits), schemaorg.Suggest(name, schemaorg.Property, nil))
}
