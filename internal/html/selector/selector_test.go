package selector_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/html/selector"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

var (
	tags       = []string{"div", "span", "section"}
	attributes = []string{"", "", ` class=a`, ` class="b a"`, ` class=ab`, ` CLASS="&#97;"`, ` id=x`, ` title="a > b"`}
	compounds  = []string{
		"div", "SPAN", "*", ".a", ".b", "div.a.b", "#x", "[title]", `[title="a > b"]`, "[class^=a]", ":not(.a)",
		":first-child", "span:last-child", "div:nth-child(2)", ":nth-of-type(2)", "span:first-of-type",
	}
	combinators = []string{" ", " ", " > ", "+", " ~ ", ", "}
)

func pick(from []string, choice byte) string { return from[int(choice)%len(from)] }

// numberedPage nests its elements well, so that any two parsers make one tree of it. Each has its number in data-n.
func numberedPage(choices []byte) string {
	var page strings.Builder
	var open []string
	for i, choice := range choices[:min(len(choices), 200)] {
		if last := len(open) - 1; choice%5 < 2 && last >= 0 {
			page.WriteString("</" + open[last] + "> text <!---->")
			open = open[:last]
			continue
		}
		open = append(open, pick(tags, choice/5))
		fmt.Fprintf(&page, "<%s%s data-n=%d>", open[len(open)-1], pick(attributes, choice/15), i)
	}
	return page.String()
}

func selected(t *testing.T, page, written string) []string {
	field := fixture.Must(query.ParseField("css(" + written + ")@data-n"))
	doc := pagetest.Extract(t, page, itemgraph.Options{Fields: []query.Field{field}})
	return query.NewWalker(doc, limit.Set{}).Strings(field, nil)
}

// compareWithCascadia returns how many elements match.
func compareWithCascadia(t *testing.T, page, written string, theirs cascadia.Matcher) int {
	var want []string
	for _, element := range cascadia.QueryAll(fixture.Must(xhtml.Parse(strings.NewReader(page))), theirs) {
		if at := slices.IndexFunc(element.Attr, func(a xhtml.Attribute) bool { return a.Key == "data-n" }); at >= 0 {
			want = append(want, element.Attr[at].Val)
		}
	}
	if got := selected(t, page, written); !slices.Equal(got, want) {
		t.Fatalf("%s selects %v, want %v, in %s", written, got, want, page)
	}
	return len(want)
}

func TestSelectorsMatchAsCascadiaDoes(t *testing.T) {
	matched := 0
	for seed := range uint64(2000) {
		choices := fixture.Bytes(seed, 48)
		written := pick(compounds, choices[0])
		for i := range int(choices[1]) % 3 {
			written += pick(combinators, choices[2+2*i]) + pick(compounds, choices[3+2*i])
		}
		matched += compareWithCascadia(t, numberedPage(choices[8:]), written, fixture.Must(cascadia.ParseGroup(written)))
	}
	if matched < 2000 {
		t.Errorf("only %d elements matched, so the pages test little", matched)
	}
}

func FuzzSelector(f *testing.F) {
	for i, compound := range compounds {
		f.Add(compound+pick(combinators, byte(i))+".a", fixture.Bytes(uint64(i), 32))
	}
	f.Fuzz(func(t *testing.T, written string, choices []byte) {
		_, ourError := selector.Parse(written)
		field, fieldError := query.ParseField("css(" + written + ")@data-n")
		theirs, theirError := cascadia.ParseGroup(written)
		_, _, endsEarly := selector.Cut(written)
		isOnePath := fieldError == nil && !endsEarly && field.Name() == field.String()
		isCheap := strings.Count(written, " ")+strings.Count(written, "~") < 4 // for cascadia, which backtracks
		if ourError == nil && theirError == nil && isOnePath && isCheap {
			compareWithCascadia(t, numberedPage(choices), written, theirs)
		}
	})
}

func TestFaultsOfASelectorAreNamed(t *testing.T) {
	for written, want := range map[string]string{
		"":                             "missing",
		"a >":                          "missing",
		"a,,b":                         "missing",
		"a:hover":                      "not supported",
		"div:has(.price)":              "not supported",
		"a:not(b c)":                   "not supported",
		"li:nth-child(2n)":             "not supported",
		"a[":                           "expected",
		strings.Repeat("a ", 64) + "b": "over 64 parts",
	} {
		if _, err := selector.Parse(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", written, err, want)
		}
	}
}

// A matcher that backtracks would take hours here.
func TestDeepPagesAreMatchedInOnePass(t *testing.T) {
	page := strings.Repeat("<div>", 400) + "<b data-n=1>"
	if got := selected(t, page, ".x div div div div div div b, div div div div div div b"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
