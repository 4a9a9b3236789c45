package page

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/limit"
)

func open(t *testing.T, text string, reading Reading) *Page {
	p := &Page{Reading: reading}
	fixture.Must(0, p.Start(t.Context(), "https://h.example/", "", limit.Set{}))
	p.Decode([]byte(text), "", false, len(text))
	fixture.Must(0, p.Parse(html.Options{}))
	return p
}

func elementsOf(p *Page) (elements []html.NodeID) {
	for id := range p.Tree.Elements(html.Root) {
		elements = append(elements, id)
	}
	return elements
}

func TestTextDoesNotDependOnEarlierWalks(t *testing.T) {
	for seed := range uint64(2000) {
		text := fixture.Soup(fixture.Bytes(seed, 120))
		reading := Reading{Tidy: seed%2 == 0}
		p := open(t, text, reading)
		fresh := open(t, text, reading)
		elements := elementsOf(p)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(elements), func(i, j int) {
			elements[i], elements[j] = elements[j], elements[i]
		})
		for _, id := range elements {
			fresh.Restart()
			if got, want := p.TextContent(id), fresh.TextContent(id); got != want {
				t.Fatalf("node %d of %q is %q, want %q", id, text, got, want)
			}
		}
	}
}

func TestElementsWithMissesNone(t *testing.T) {
	words := scan.NewWords("lang=")
	for seed := range uint64(2000) {
		text := fixture.Soup(fixture.Bytes(seed, 200))
		p := open(t, text, Reading{})
		found := p.ElementsWith(words, nil)
		for _, id := range elementsOf(p) {
			if p.Tree.Attrs(id).Has(html.AttrLang) && !slices.Contains(found, id) {
				t.Fatalf("node %d of %q is missed", id, text)
			}
		}
	}
}

func TestImageSource(t *testing.T) {
	for markup, want := range map[string]string{
		`<img src=a.png data-src=b.png>`:                          "a.png",
		`<img src=blank.gif data-src=b.png>`:                      "b.png",
		`<img srcset="a.png 100w, b,c.png 900w, d.png 200w">`:     "b,c.png",
		`<picture><source srcset=a.webp><img src="data:,">`:       "a.webp",
		`<img src=" placeholder.png ">`:                           "placeholder.png",
		`<div><source srcset=elsewhere.webp><img alt=none></div>`: "",
	} {
		p := open(t, markup, Reading{Tidy: true})
		if got := p.ImageSource(p.Tree.First(html.Img)); got != want {
			t.Errorf("%s gives %q, want %q", markup, got, want)
		}
	}
}

func TestTokens(t *testing.T) {
	got := Distinct(slices.Collect(Tokens(" a\tb\n\fa\r\u00A0c ")))
	if want := []string{"a", "b", "\u00A0c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
