package subject_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/table"
)

// The sorts are those of the built-in kinds, with their signs and fallbacks.
func TestChoose(t *testing.T) {
	const (
		label   = `<meta property=og:type content=article>`
		element = `<article><h1>On tea</h1></article>`
		teaser  = `<article><h2><a href=/other>Other</a></h2></article>`
	)
	post := pagetest.Thing("BlogPosting", `"headline":"On tea"`)
	datedPage := pagetest.Thing("WebPage", `"datePublished":"2026-05-01"`)
	plumber := pagetest.Thing("Plumber", `"name":"Finch Pipes","url":"/","telephone":"1"`)
	auto := fixture.Must(table.Named(table.Auto))
	for _, c := range []struct{ name, path, page, want string }{
		{"nothing", "/a", "<title>Sign in</title>", "preview"},
		{"a post", "/a", post, "article"},
		{"a home page's post", "/", post, "preview"},
		{"a recipe in a post", "/a", post + pagetest.Thing("Recipe", `"name":"Tea"`), "recipe"},
		{"an event that is sold", "/a", product("A", `"name":"Fair"`) + thing("Event", "B", `"name":"Fair"`), "event"},
		{"a post on another page's product", "/a", post + product("A", `"name":"Tea","url":"/t"`), "article"},
		{"a post and an advertisement", "/a", "<h1>On tea</h1>" + post + product("A", `"name":"Mug"`), "article"},
		{"an author tag", "/a", `<meta name=author content="A. One">`, "preview"},
		{"a label", "/a", label + "<h1>On tea</h1>", "article"},
		{"a label and nothing else", "/a", label, "preview"},
		{"a label on a plain page", "/a", label + datedPage, "preview"},
		{"a label and an article element", "/a", label + datedPage + element, "article"},
		{"a signed page", "/a", pagetest.Thing("WebPage", `"datePublished":"2026-05-01","author":"A. One"`), "article"},
		{"a dated article element", "/a", `<article><h1>On tea</h1><time>2026-05-01</time></article>`, "article"},
		{"a time under the heading", "/a", `<h1>Concert</h1><time>2026-05-01</time>`, "preview"},
		{"teasers", "/a", label + strings.Repeat(teaser, 6), "listing"},
		{"a collection", "/a", post + pagetest.Thing("CollectionPage", `"name":"Tea"`), "listing"},
		{
			"a category with a label", "/a",
			`<meta property=og:type content=product>` + product("A", `"name":"Mug"`) + product("B", `"name":"Pot"`), "listing",
		},
		{"a business at home", "/", plumber, "business"},
		{"a business on another page", "/a", "<h1>Privacy</h1>" + plumber, "preview"},
	} {
		options := itemgraph.Options{Address: "https://shop.example" + c.path}
		row := fixture.Must(itemgraph.ExtractRow(t.Context(), []byte(c.page), auto, options))
		if got := row[table.KindColumn]; got != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestAboutAnything(t *testing.T) {
	furniture := thing("WebSite", "W", `"name":"Shop"`) + thing("Organization", "O", `"name":"Shop","url":"/"`)
	for page, want := range map[string]string{
		furniture + thing("Thing", "A", `"name":"Knots"`):                                 "none",
		furniture + thing("Course", "A", `"name":"Knots"`):                                "A",
		thing("Article", "A", `"headline":"Tea"`) + thing("Recipe", "B", `"name":"Chai"`): "B",
	} {
		if got := marksOf(pageAt(t, address, page).AboutAnything()); got != want {
			t.Errorf("got %s, want %s, of %s", got, want, page)
		}
	}
}
