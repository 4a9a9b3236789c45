package query_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// FuzzField checks that any path is refused or can be followed.
func FuzzField(f *testing.F) {
	for _, path := range []string{"knows.knows.name", "<https://a.example/b.c>.@id", "KNOWS", "a..b", "<a>b"} {
		f.Add(path)
	}
	person := &item.Item{ID: "#p", Types: []string{"Person"}}
	person.Properties = []item.Property{
		{Name: "name", Values: []item.Value{{Text: "P"}}},
		{Name: "knows", Values: []item.Value{
			{Kind: item.Nested, Item: person},
			{Kind: item.Reference, Text: "#p", Item: person},
		}},
	}
	f.Fuzz(func(t *testing.T, path string) {
		field, err := query.ParseField(path)
		if err != nil {
			if strings.Trim(path, "aknowsme.") == "" && !slices.Contains(strings.Split(path, "."), "") {
				t.Fatalf("a plain path is refused: %v", err)
			}
			return
		}
		// However often the path goes round the cycle, the item counts once.
		texts := field.Strings(person)
		isKnown := len(texts) == 0 || slices.Contains([]string{"P", "#p", "Person"}, texts[0])
		if field.String() != path || len(texts) > 1 || !isKnown {
			t.Errorf("%q gives %q", field, texts)
		}
	})
}
