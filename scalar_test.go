package itemgraph_test

import (
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
)

func TestUnmarshalReadsValuesAsPagesWriteThem(t *testing.T) {
	type offer struct {
		Price, LowPrice, RatingValue float64
		ReviewCount                  int
		ValidFrom                    time.Time
		CookTime                     time.Duration
		IsFamilyFriendly             bool
	}
	page := pagetest.Scope("Recipe", `<p lang=de><b itemprop=price> 1.299 </b><meta itemprop=lowPrice content=1.299>
		<b itemprop=ratingValue>4,5 von 5</b><b itemprop=reviewCount>(1.234 Stimmen)</b>
		<b itemprop=validFrom>13.04.2025</b><b itemprop=cookTime>1,5 Std.</b><b itemprop=isFamilyFriendly>Yes</b>`)
	want := offer{1299, 1.299, 4.5, 1234, time.Date(2025, 4, 13, 0, 0, 0, 0, time.UTC), 90 * time.Minute, true}
	for _, options := range []itemgraph.Options{{}, {Tidy: true}} {
		var got offer
		if err := itemgraph.Unmarshal(pagetest.Extract(t, page, options), &got); err != nil || got != want {
			t.Errorf("with Tidy %v: got %+v, %v", options.Tidy, got, err)
		}
	}
}

func TestUnmarshalDoesNotGuess(t *testing.T) {
	for markup, want := range map[string]string{
		`<b itemprop=validFrom>03/04/2025</b>`: "more than one reading",
		`<b itemprop=price>$5 - $9</b>`:        "more than one reading",
		`<b itemprop=sku>AB 12</b>`:            "not a number",
	} {
		var target struct {
			ValidFrom  time.Time
			Price, SKU int
		}
		err := itemgraph.Unmarshal(pagetest.Extract(t, pagetest.Scope("Recipe", markup), itemgraph.Options{}), &target)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", markup, err, want)
		}
	}
}
