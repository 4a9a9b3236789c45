package lint_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

// site returns pages that are all alike.
func site(pages int, page string) (all [][2]string) {
	for i := range pages {
		all = append(all, [2]string{fmt.Sprint("https://h.example/shop/p", i), page})
	}
	return all
}

func TestCSVHasALineForEachMessage(t *testing.T) {
	out := written(t, "csv", lint.Options{}, [2]string{"=cmd()", block("Offer", `"price":"1,50","prise":1`)})
	lines := fixture.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(out, "\uFEFF"))).ReadAll())
	if len(lines) != 3 || lines[1][0] != "'=cmd()" || lines[1][3] != "invalid-price" || lines[1][7] != `write "1.50"` {
		t.Errorf("%q", lines)
	}
	if out := written(t, "csv", lint.Options{}); strings.Count(out, "\n") != 1 {
		t.Errorf("no pages give %q", out)
	}
}

func TestTextOfALargeSiteHasTotalsInPlaceOfEachPage(t *testing.T) {
	out := written(t, "text", google, site(200, block("Recipe", `"name":"S"`))...)
	const totals = "Recipe             0        0      200\n\n200 pages: 200 with errors, 0 with warnings, 0 clean\n"
	if strings.Count(out, "\n") > 20 || !strings.HasSuffix(out, totals) {
		t.Error(out)
	}
}

func TestHTMLRanksFaultsAndListsEveryPage(t *testing.T) {
	pages := site(150, block("Recipe", `"name":"S"`)+`<b itemprop=a></b>`)
	pages[0][1] = block("Event", `"name":"E","startDate":"2026-01-01"`) + `<b itemprop=a></b>`
	out := written(t, "html", google, pages...)
	rest := out
	for _, want := range []string{
		"<h1>h.example/shop</h1>", ">Recipe</a>", ">149</td>", "What costs rich results</h2>",
		"This Recipe has no &#34;image&#34;", "https://h.example/shop/p149 line 1:36", "This Event has no &#34;location&#34;",
		"Errors in the markup</h2>", "<b>150</b>", "<mark>&lt;b itemprop=a&gt;</mark>", "Recipe has no &#34;author&#34;",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%s is missing, or out of order", want)
		}
	}
}

func TestGitHubGetsTheWorstTenOfEachLevel(t *testing.T) {
	pages := site(30, `<b itemprop=a></b>`+block("Recipe", `"name":"S","image":"a.jpg"`)+`<b itemprop=""></b>`)
	pages[29][1] = block("Recipe", `"name":"S","colour":1`)
	options := google
	options.Severities = lint.Severities{"orphan-property": lint.Error}
	lines := strings.Split(written(t, "github", options, pages...), "\n")
	for i, want := range map[int]string{
		0: "title=rich-result-required", 1: "The run has 29 messages like this", 9: "::error ", 10: "title=unknown-property",
		19: "::warning ", 20: "::notice title=itemgraph::49 errors and 21 warnings were left out",
	} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("line %d lacks %q: %s", i, want, lines[i])
		}
	}
}

func TestSARIFStaysWithinGitHubsLimit(t *testing.T) {
	var out strings.Builder
	w := fixture.Must(lint.NewWriter(&out, "sarif"))
	warned := check(t, strings.Repeat(scope("Nonesuch")+"</div>", 100), lint.Options{})
	for range 251 {
		fixture.Must(0, w.Write("a.html", warned))
	}
	fixture.Must(0, w.Write("last.html", check(t, "<b itemprop=a></b>", lint.Options{})))
	fixture.Must(0, w.Close())
	var log struct {
		Runs []struct {
			Results []struct {
				Level               string
				PartialFingerprints map[string]string
			}
		}
	}
	fixture.Must(0, json.Unmarshal([]byte(out.String()), &log))
	results := log.Runs[0].Results
	if len(results) != 25_000 || results[0].Level != "error" || w.LeftOut() != 101 {
		t.Errorf("%d results start with %v, and %d are left out", len(results), results[0], w.LeftOut())
	}
	if !strings.Contains(out.String(), "101 results were left out") {
		t.Error("the file does not say what it lacks")
	}
	if _, has := results[0].PartialFingerprints["primaryLocationLineHash"]; has {
		t.Error("a file has the fingerprint that GitHub's upload works out")
	}
}
