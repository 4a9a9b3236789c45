package schemaorg_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/schemaorg"
)

func TestSpellings(t *testing.T) {
	for url := range strings.FieldsSeq(`
		Recipe https://schema.org/Recipe HTTP://WWW.Schema.org/recipe/ //schema.org/Recipe schema.org/Recipe
		http://schema.orgRecipe https://health-lifesci.schema.org/Recipe http://data-vocabulary.org/Recipe
		https://web.archive.org/web/20200808063632/http://schema.org/Recipe
		http://web.archive.org/web/2020im_/https:/www.schema.org/Recipe`) {
		if got := schemaorg.Parse(url, schemaorg.Type); nameOf(got) != "Recipe" {
			t.Errorf("%s is %v", url, got)
		}
	}
	for url := range strings.FieldsSeq(`
		https://schema.org.example/Recipe https://schema.organic/Recipe https://example.org/schema.org/Recipe
		https://web.archive.org/web/2020/https://example.org/Recipe http://data-vocabulary.org/Recipe`) {
		if name, ok := schemaorg.Cut(url); ok {
			t.Errorf("%s gives %s", url, name)
		}
	}
}

func nameOf(term *schemaorg.Term) string {
	if term == nil {
		return ""
	}
	return term.Name
}

func TestEveryTermIsFound(t *testing.T) {
	for term := range schemaorg.Terms() {
		if schemaorg.Find(term.Name, term.Kind) != term || nameOf(schemaorg.Lookup(term.Name)) != term.Name {
			t.Errorf("%s is not found", term.Name)
		}
		if !strings.EqualFold(nameOf(schemaorg.Find(strings.ToUpper(term.Name), term.Kind)), term.Name) {
			t.Errorf("%s is not found in capitals", term.Name)
		}
	}
}

func TestTypeThatIsAlsoAMember(t *testing.T) {
	business, specialty := schemaorg.Lookup("LocalBusiness"), schemaorg.Lookup("MedicalSpecialty")
	if clinic := schemaorg.Lookup("Physiotherapy"); !clinic.IsA(business) || clinic.IsA(specialty) {
		t.Errorf("the type is %+v", clinic)
	}
	if member := schemaorg.Find("Physiotherapy", schemaorg.Member); member.IsA(business) || !member.IsA(specialty) {
		t.Errorf("the member is %+v", member)
	}
}

func TestDataVocabulary(t *testing.T) {
	for _, test := range []struct{ url, property, want string }{
		{"http://data-vocabulary.org/Breadcrumb", "title", "ListItem.name"},
		{"http://rdf.data-vocabulary.org/#Person", "title", "Person.jobTitle"},
		{"https://www.data-vocabulary.org/Review-aggregate/", "votes", "AggregateRating.ratingCount"},
		{"http://data-vocabulary.org/Review", "itemreviewed", "Review.itemReviewed"},
		{"http://data-vocabulary.org.example/Review", "summary", "."},
	} {
		owner := schemaorg.Parse(test.url, schemaorg.Type)
		got := nameOf(owner) + "." + nameOf(schemaorg.DataVocabularyProperty(owner, test.property))
		if got != test.want {
			t.Errorf("%s of %s is %s, want %s", test.property, test.url, got, test.want)
		}
	}
}

func TestMemberNamed(t *testing.T) {
	for _, test := range []struct{ property, words, want string }{
		{"availability", "In Stock", "InStock"},
		{"availability", "out_of_stock", "OutOfStock"},
		{"availability", "Pre-order", "PreOrder"},
		{"availability", "not in stock", ""},
		{"availability", "Monday", ""},
		{"itemCondition", "new", "NewCondition"},
		{"eventStatus", "cancelled", "EventCancelled"},
		{"eventAttendanceMode", "Online", "OnlineEventAttendanceMode"},
		{"name", "In Stock", ""},
	} {
		if got := nameOf(schemaorg.Lookup(test.property).MemberNamed(test.words)); got != test.want {
			t.Errorf("%q for %s is %q, want %q", test.words, test.property, got, test.want)
		}
	}
}

func TestLookupsAllocateNothing(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		schemaorg.Parse("HTTP://www.schema.org/PRODUCT", schemaorg.Type).IsA(schemaorg.Lookup("Thing"))
		schemaorg.Find("notAProperty", schemaorg.Property)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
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
