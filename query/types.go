package query

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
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

var metaTypes = map[string]string{
	"OpenGraph":   item.OpenGraph,
	"TwitterCard": item.TwitterCard,
	"DublinCore":  item.DublinCore,
}

// ParseTypes reads names of schema.org types, URLs of any types, microformats' names such as h-recipe,
// and the names OpenGraph, TwitterCard and DublinCore. Its error is an [*UnknownError].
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
	if strings.HasPrefix(name, "h-") && len(name) > len("h-") {
		return Type{url: item.MicroformatProfile + name}, nil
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

// URL returns the type's URL.
func (t Type) URL() string {
	if t.term != nil {
		return t.term.URL
	}
	return t.url
}

// Matches reports whether an item has the type or a subtype, however it spells schema.org.
func (t Type) Matches(it *item.Item) bool {
	if t.term != nil {
		return paths.IsA(it, t.term)
	}
	isNamed := func(written string) bool { return withoutScheme(written) == withoutScheme(t.url) }
	return slices.ContainsFunc(it.Types, isNamed)
}

func withoutScheme(url string) string {
	return strings.TrimPrefix(strings.TrimPrefix(url, "http:"), "https:")
}

func matchesAny(types []Type, it *item.Item) bool {
	return slices.ContainsFunc(types, func(t Type) bool { return t.Matches(it) })
}

// Select returns the items of any of the types, at any depth, each once and in page order.
// A thing that the page describes in several places under one identifier comes as its [item.Item.Whole].
func Select(doc *item.Document, types ...Type) []*item.Item {
	selected := []*item.Item{}
	seen := map[*item.Item]bool{}
	for it := range doc.All() {
		if whole := it.Whole(); matchesAny(types, it) && !seen[whole] {
			seen[whole] = true
			selected = append(selected, whole)
		}
	}
	slices.SortStableFunc(selected, byPlace)
	return selected
}

func byPlace(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) }
