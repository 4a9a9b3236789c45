package query_test

import (
	"errors"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

func TestTypeMatches(t *testing.T) {
	for _, c := range []struct {
		name, written string
		want          bool
	}{
		{"Article", "http://www.schema.org/NewsArticle/", true},
		{"NewsArticle", "https://schema.org/Article", false},
		{"http://schema.org/product", "http://data-vocabulary.org/Product", true},
		{"Product", "https://other.example/Product", false},
		{"https://other.example/Product", "http://other.example/Product", true},
		{"https://schema.org/NotYetReleased", "https://schema.org/NotYetReleased", true},
		{"h-recipe", item.MicroformatProfile + "h-recipe", true},
		{"OpenGraph", item.OpenGraph, true},
	} {
		wanted := fixture.Must(query.ParseTypes(c.name))[0]
		if got := wanted.Matches(&item.Item{Types: []string{c.written}}); got != c.want {
			t.Errorf("%s matches %s: %v", wanted.URL(), c.written, got)
		}
	}
}

func suggestionOf(err error) string {
	if unknown, ok := errors.AsType[*query.UnknownError](err); ok {
		return unknown.Suggestion
	}
	return "no error"
}

func TestUnknownTypes(t *testing.T) {
	for name, want := range map[string]string{
		"Recipie": "Recipe", "https://schema.org/Recipie": "Recipe", "OpenGarph": "OpenGraph", "h-": "",
	} {
		if _, err := query.ParseTypes("Product", name); suggestionOf(err) != want {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func TestCheckFindsSlips(t *testing.T) {
	for _, c := range []struct{ typeName, field, want string }{
		{"Product", "name | ofers.price", "offers"},
		{"Product", "offers.prise", "price"},
		{"Product", "OFFERS.price", "no error"},
		{"Product", "<ofers>", "no error"},
		{"Product", "shelfNumber", "no error"},
		{"https://other.example/Product", "ofers", "no error"},
	} {
		err := fixture.Must(query.ParseField(c.field)).Check(fixture.Must(query.ParseTypes(c.typeName))...)
		if suggestionOf(err) != c.want {
			t.Errorf("%s of %s gives %v, want %s", c.field, c.typeName, err, c.want)
		}
	}
}
