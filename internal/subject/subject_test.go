package subject_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

const address = "https://shop.example/lamp"

func pageAt(t *testing.T, address, page string) *subject.Page {
	options := itemgraph.Options{Address: address, Table: fixture.Must(table.Named(table.Auto))}
	return subject.NewPage(pagetest.Extract(t, page, options), limit.Set{})
}

func sought(typeNames ...string) *subject.Sought {
	variants := fixture.Must(query.ParseField("hasVariant"))
	return &subject.Sought{Types: fixture.Must(query.ParseTypes(typeNames...)), Variants: &variants}
}

// thing returns an item with a mark by which a test knows it. No rule reads the property that holds that.
func thing(typeName, mark, members string) string {
	return pagetest.Thing(typeName, fmt.Sprintf(`"award":%q,%s`, mark, members))
}

func product(mark, members string) string { return thing("Product", mark, members) }

// marksOf returns those of the subject's own items, or says that the page is a listing or has no subject.
func marksOf(s *subject.Subject) string {
	var marks []string
	for _, it := range s.Own {
		marks = append(marks, it.Get("award").Text)
	}
	if s.Listed > 0 {
		return "listing"
	}
	return cmp.Or(strings.Join(marks, ""), "none")
}

type pageCase struct{ name, page, want string }

func checkAbout(t *testing.T, s *subject.Sought, cases []pageCase) {
	t.Helper()
	for _, c := range cases {
		found := pageAt(t, address, c.page).About(s)
		if got := marksOf(found); got != c.want || found.Why == "" {
			t.Errorf("%s: got %s, want %s. %s", c.name, got, c.want, found.Why)
		}
	}
}
