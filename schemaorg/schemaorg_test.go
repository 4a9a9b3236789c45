package schemaorg_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/schemaorg"
)

func TestSpellings(t *testing.T) {
	recipe := schemaorg.Lookup("Recipe")
	for url := range strings.FieldsSeq("Recipe https://schema.org/Recipe HTTP://WWW.Schema.org/recipe/ //schema.org/Recipe schema.org/Recipe http://schema.orgRecipe") {
		if got := schemaorg.Parse(url, schemaorg.Type); got != recipe || got == nil {
			t.Errorf("%s is %v", url, got)
		}
	}
	for url := range strings.FieldsSeq("https://schema.org.example/Recipe https://schema.organic/Recipe https://example.org/schema.org/Recipe") {
		if name, ok := schemaorg.Cut(url); ok {
			t.Errorf("%s gives %s", url, name)
		}
	}
}

func ExampleLookup() {
	old := schemaorg.Lookup("ingredients")
	fmt.Println(old.Current().URL, schemaorg.Lookup("Recipe").IsAny(old.Domains))
	fmt.Println(schemaorg.Lookup("Recipe").IsA(schemaorg.Lookup("CreativeWork")))
	fmt.Println(schemaorg.Suggest("Porduct", schemaorg.Type, nil).Name)
	// Output:
	// https://schema.org/recipeIngredient true
	// true
	// Product
}
