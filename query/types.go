package query

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Type is a kind of item to look for.
type Type struct {
	term *schemaorg.Term // nil outside schema.org
	url  string
}

var metaTypes = map[string]string{"OpenGraph": item.OpenGraph, "TwitterCard": item.TwitterCard, "DublinCore": item.DublinCore}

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

// ParseTypes reads names of schema.org types, URLs of any types, and the names
// OpenGraph, TwitterCard and DublinCore. Its error is an [*UnknownError].
func ParseTypes(names ...string) (types []Type, err error) {
	for _, name := range names {
		t, err := parseType(name)
		if err != nil {
			return nil, err
		}
		types = append(types, t)
	}
	return types, nil
}

func parseType(name string) (Type, error) {
	if term := schemaorg.Parse(name, schemaorg.Type); term != nil {
		return Type{term: term}, nil
	}
	if url := metaTypes[name]; url != "" {
		return Type{url: url}, nil
	}
	short, isSchema := schemaorg.Cut(name)
	if !isSchema {
		short = name
	}
	unknown := &UnknownError{Kind: "type", Name: short, Suggestion: spelling.Nearest(short, maps.Keys(metaTypes))}
	if term := schemaorg.Suggest(short, schemaorg.Type, nil); term != nil && unknown.Suggestion == "" {
		unknown.Suggestion = term.Name
	}
	if weburl.IsAbsolute(name) && (!isSchema || unknown.Suggestion == "") {
		return Type{url: name}, nil
	}
	return Type{}, unknown
}

// Matches reports whether an item has the type or a subtype, however it spells schema.org.
func (t Type) Matches(it *item.Item) bool {
	return slices.ContainsFunc(it.Types, func(written string) bool {
		if t.term == nil {
			return withoutScheme(written) == withoutScheme(t.url)
		}
		found := schemaorg.Parse(written, schemaorg.Type)
		return found.IsA(t.term) || found.Current().IsA(t.term.Current())
	})
}

func withoutScheme(url string) string {
	return strings.TrimPrefix(strings.TrimPrefix(url, "http:"), "https:")
}

// Select returns the items of any of the types, at any depth, each once and in
// page order. A thing that the page describes in several places comes as its [item.Item.Whole].
func Select(doc *item.Document, types ...Type) []*item.Item {
	selected, seen := []*item.Item{}, map[*item.Item]bool{}
	for it := range doc.All() {
		if whole := it.Whole(); slices.ContainsFunc(types, func(t Type) bool { return t.Matches(it) }) && !seen[whole] {
			seen[whole], selected = true, append(selected, whole)
		}
	}
	slices.SortStableFunc(selected, func(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	return selected
}

// Check returns an [*UnknownError] if a step looks like a slip for a schema.org
// property. Other unknown names pass, since pages may use any. The types, if
// given, are those of the items that the field is for.
func (f Field) Check(types ...Type) error {
	var owners []*schemaorg.Term
	for _, t := range types {
		if t.term == nil {
			return nil
		}
		owners = append(owners, t.term)
	}
	for _, s := range f.steps {
		term := schemaorg.Find(s.name, schemaorg.Property)
		if term != nil {
			owners = term.Ranges
			continue
		}
		if s.exact || s.name == "@id" || s.name == "@type" {
			return nil
		}
		fits := func(p *schemaorg.Term) bool {
			return slices.ContainsFunc(owners, func(owner *schemaorg.Term) bool { return owner.IsAny(p.Domains) })
		}
		if term = cmp.Or(schemaorg.Suggest(s.name, schemaorg.Property, fits), schemaorg.Suggest(s.name, schemaorg.Property, nil)); term != nil {
			return &UnknownError{Kind: "field", Name: s.name, Suggestion: term.Name}
		}
	}
	return nil
}
