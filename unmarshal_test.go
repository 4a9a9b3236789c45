package itemgraph_test

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

type named struct{ Name string }

func TestUnmarshal(t *testing.T) {
	var got struct {
		named
		Authors   []named       `itemprop:"author"`
		Rating    *float64      `itemprop:"aggregateRating.ratingValue"`
		Serves    uint8         `itemprop:"recipeYield"`
		Published time.Time     `itemprop:"datePublished"`
		CookTime  time.Duration `itemprop:""`
		URL       *url.URL
		Free      bool       `itemprop:"isAccessibleForFree"`
		Server    netip.Addr `itemprop:"server"`
		Markup    string     `itemprop:"text,html"`
		Raw       item.Value `itemprop:"name"`
		Absent    *named     `itemprop:"publisher"`
		Skipped   string     `itemprop:"-"`
	}
	page := pagetest.Scope("Recipe", `<b itemprop=name>Soup</b><b itemprop=skipped>x</b>
		<b itemprop=author>Al</b><p itemprop=author itemscope><b itemprop=name>Jo</b></p>
		<p itemprop=aggregateRating itemscope><b itemprop=ratingValue> 4.5 </b></p>
		<b itemprop=recipeYield>4.0</b><b itemprop=server>::1</b><a itemprop=url href=/r></a>
		<time itemprop=datePublished datetime="2020-01-02 03:04+0100"></time>
		<meta itemprop=cookTime content=P1DT1H30.5S>
		<link itemprop=isAccessibleForFree href=https://schema.org/True><p itemprop=text>a <i>b</i></p>`)
	doc := pagetest.Extract(t, page, itemgraph.Options{Address: address, InnerHTML: true})
	if err := itemgraph.Unmarshal(doc, &got); err != nil {
		t.Fatal(err)
	}
	text := fmt.Sprintln(got.Name, got.Authors, *got.Rating, got.Serves, got.Published.UTC(), got.CookTime,
		got.URL, got.Free, got.Server, got.Markup, got.Raw.Span, got.Absent, got.Skipped)
	const want = "Soup [{Al} {Jo}] 4.5 4 2020-01-02 02:04:00 +0000 UTC 25h0m30.5s " +
		"https://site.example/r true ::1 a <i>b</i> 1:53 <nil> \n"
	if text != want {
		t.Errorf("got  %swant %s", text, want)
	}
}

func TestUnmarshalErrors(t *testing.T) {
	const page = "<p itemscope><b itemprop=name>a</b><b itemprop=offers itemscope>\n" +
		" <i itemprop=price>1-5</i><i itemprop=n>300</i><i itemprop=d>P1M</i>"
	doc := pagetest.Extract(t, page, itemgraph.Options{})
	var partial struct {
		Offers []struct{ Price float64 }
		Name   string
	}
	err := itemgraph.Unmarshal(doc, &partial)
	e, ok := errors.AsType[*itemgraph.UnmarshalError](err)
	if !ok || e.Property != "offers.price" || e.Span.String() != "2:2" || partial.Name != "a" {
		t.Errorf("got %v and %+v", err, partial)
	}
	for want, target := range map[string]any{
		"offers.n at 2:27: cannot read \"300\" as int8: value out of range": new(struct{ Offers struct{ N int8 } }),
		"no fixed length": new(struct{ Offers struct{ D time.Duration } }),
		"sku at 1:1: it is required": new(struct {
			SKU string `itemprop:",required"`
		}),
		`unknown option "requird"`: new(struct {
			Name string `itemprop:"name,requird"`
		}),
		"not a pointer":   partial,
		"into a chan int": new(struct{ Name chan int }),
	} {
		if err := itemgraph.Unmarshal(doc, target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := itemgraph.Unmarshal(&item.Document{}, &partial); !errors.Is(err, itemgraph.ErrNoItem) {
		t.Errorf("got %v", err)
	}
}

type person struct {
	Name  string
	Knows []*person
}

func TestUnmarshalEndsOnCyclesAndDiamonds(t *testing.T) {
	var people []person
	block := pagetest.Script(`[
		{"@id":"#a","name":"A","knows":{"@id":"#b"}},
		{"@id":"#b","name":"B","knows":{"@id":"#a"}}]`)
	err := itemgraph.Unmarshal(pagetest.Extract(t, block, itemgraph.Options{Syntax: item.JSONLD}), &people)
	if err != nil || len(people) != 2 || people[0].Knows[0].Name != "B" || len(people[0].Knows[0].Knows) != 0 {
		t.Errorf("got %v and %+v", err, people)
	}
	page := `<p itemscope itemref="a0 b0"></p>`
	for i := range 40 {
		for _, side := range "ab" {
			page += fmt.Sprintf(`<p id=%c%d itemprop=knows itemscope itemref="a%d b%[3]d"></p>`, side, i, i+1)
		}
	}
	err = itemgraph.Unmarshal(pagetest.Extract(t, page, itemgraph.Options{}), &people)
	if _, ok := errors.AsType[*limit.Error](err); !ok {
		t.Error("2^40 people were not refused")
	}
}

func TestUnmarshalItem(t *testing.T) {
	doc := pagetest.Extract(t, pagetest.Scope("Product", "<b itemprop=name>Mug</b>")+
		pagetest.Scope("Product", "<b itemprop=name>Lamp</b>"), itemgraph.Options{})
	var product struct{ Name string }
	if err := itemgraph.UnmarshalItem(doc.Items[1], &product); err != nil || product.Name != "Lamp" {
		t.Errorf("got %+v, %v", product, err)
	}
}
