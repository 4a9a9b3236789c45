package view

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

const (
	maxVerdicts = 200
	maxLeading  = 3 // on a page that has no main thing
)

// verdicts are a page's rich results. The leading ones are those of the main thing, or else the first few.
type verdicts struct {
	Leading []verdict `json:"leading,omitempty"`
	Others  []verdict `json:"others,omitempty"`
	// OtherItems counts the items that the others are for, and OtherFailing those of them that miss a result.
	OtherItems   int `json:"otherItems"`
	OtherFailing int `json:"otherFailing"`
}

// A verdict stands for all the items of one type and syntax that fare alike. Its line and place are the first one's.
type verdict struct {
	outcome
	Items int   `json:"items"`
	Line  int32 `json:"line"`
	Place int   `json:"place"`
}

type outcome struct {
	Feature     string `json:"feature"`
	Type        string `json:"type"`
	Syntax      string `json:"syntax"` // "" if the reading on show does not tell
	Main        bool   `json:"main"`   // the item is of the thing that the page is about
	Qualifies   bool   `json:"qualifies"`
	Retired     bool   `json:"retired"`
	Condition   string `json:"condition"`
	Reasons     string `json:"reasons"`
	Recommended string `json:"recommended"`
}

// A group is the items that have one outcome.
type group struct {
	outcome
	spans []item.Span
}

func listVerdicts(all []lint.Verdict, doc *item.Document, main []*item.Item, places *places) verdicts {
	groups := groupAlike(all, doc, main)
	hasMain := slices.ContainsFunc(groups, func(g group) bool { return g.Main })
	var listed verdicts
	fails := map[item.Span]bool{}
	for i, g := range groups {
		describe := func() verdict { return verdict{g.outcome, len(g.spans), g.spans[0].Line, places.add(g.spans[0])} }
		isAmongFirst := !hasMain && i < maxLeading
		if g.Main || isAmongFirst {
			listed.Leading = append(listed.Leading, describe())
			continue
		}
		if len(listed.Others) < maxVerdicts {
			listed.Others = append(listed.Others, describe())
		}
		misses := !g.Qualifies && !g.Retired
		for _, span := range g.spans {
			if misses && !fails[span] {
				listed.OtherFailing++
			}
			fails[span] = fails[span] || misses
		}
	}
	listed.OtherItems = len(fails)
	return listed
}

func groupAlike(all []lint.Verdict, doc *item.Document, main []*item.Item) (groups []group) {
	syntaxes := syntaxesByOffset(doc)
	isMain := map[int32]bool{}
	for _, it := range main {
		isMain[it.Span.Offset] = true
	}
	numbers := map[outcome]int{}
	for _, v := range all {
		result := outcome{
			Feature:     v.Title,
			Type:        shorten(v.Type),
			Syntax:      syntaxes[v.Span.Offset],
			Main:        isMain[v.Span.Offset],
			Qualifies:   v.Qualifies,
			Retired:     v.Retired,
			Condition:   v.Condition,
			Reasons:     strings.Join(v.Reasons, "; "),
			Recommended: strings.Join(v.Recommended, ", "),
		}
		number, ok := numbers[result]
		if !ok {
			number = len(groups)
			numbers[result] = number
			groups = append(groups, group{outcome: result})
		}
		groups[number].spans = append(groups[number].spans, v.Span)
	}
	return groups
}

// syntaxesByOffset gives "" for an element that starts items in two syntaxes that lint judges.
func syntaxesByOffset(doc *item.Document) map[int32]string {
	syntaxes := map[int32]string{}
	for it := range doc.All() {
		if it.Syntax == item.Meta || it.Syntax == item.Microformats {
			continue
		}
		name := it.Syntax.String()
		if earlier, ok := syntaxes[it.Span.Offset]; ok && earlier != name {
			name = ""
		}
		syntaxes[it.Span.Offset] = name
	}
	return syntaxes
}
