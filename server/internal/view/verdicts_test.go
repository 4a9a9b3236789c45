package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/lint"
)

const lamp = `"@type": "Product", "name": "Lamp", "offers": {"@type": "Offer", "price": 5, "priceCurrency": "EUR"}`

func TestOtherVerdictsAreCountedByItem(t *testing.T) {
	html := block(lamp)
	for i := range 50 {
		html += block(fmt.Sprintf(`"@type": "VideoObject", "name": "Clip %d"`, i))
	}
	got := describe(t, html, itemgraph.Options{}).Findings.Verdicts
	if !got.Leading[0].Main || len(got.Others) != 1 || got.Others[0].Items != 50 {
		t.Errorf("got %+v", got)
	}
	if got.OtherItems != 50 || got.OtherFailing != 50 {
		t.Errorf("got %d of %d items failing, want 50 of 50", got.OtherFailing, got.OtherItems)
	}
}

func TestOppositeVerdictsNameTheirItems(t *testing.T) {
	html := block(lamp) + "\n" + `<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b>`
	listed := describe(t, html, itemgraph.Options{}).Findings.Verdicts
	var got []string
	for _, v := range slices.Concat(listed.Leading, listed.Others) {
		if v.Feature == "Product snippet" {
			got = append(got, fmt.Sprint(v.Syntax, " ", v.Line, " ", v.Qualifies))
		}
	}
	if got, want := strings.Join(got, ", "), "jsonld 1 true, microdata 2 false"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHidingRulesExist(t *testing.T) {
	for _, name := range hiding {
		if !slices.ContainsFunc(lint.Rules(), func(rule lint.Rule) bool { return rule.Name == name }) {
			t.Errorf("lint has no rule %q", name)
		}
	}
}
