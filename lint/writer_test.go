package lint_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

// written returns the output for pages that are given as a name and a text each.
func written(t *testing.T, format string, options lint.Options, pages ...[2]string) string {
	var out strings.Builder
	w := fixture.Must(lint.NewWriter(&out, format))
	for _, page := range pages {
		fixture.Must(0, w.Write(page[0], check(t, page[1], options)))
	}
	fixture.Must(0, w.Close())
	return out.String()
}

func TestPageTextStaysText(t *testing.T) {
	page := [2]string{"a,b\n::\u009B\u202E", "<b itemprop='\x1b[2J[x](y){0}%0A'>\x1b[2J\u202E</b>"}
	for format, want := range map[string]string{
		"text": "␛[2J", "json": `\\x1b`, "report": `\\x1b`, "github": `file=a%2Cb␊%3A%3A`, "sarif": `\\[x\\](y){{0}}`,
		"html": "&lt;b itemprop=&#39;␛[2J", "csv": `"a,b␊::`,
	} {
		out := written(t, format, google, page)
		if strings.ContainsAny(out, "\x1b\u009B\u202E") || !strings.Contains(out, want) {
			t.Errorf("%s gives %s", format, out)
		}
	}
}

func TestTextShowsATemplatesFaultOnce(t *testing.T) {
	var pages [][2]string
	for i := range 500 {
		pages = append(pages, [2]string{fmt.Sprint("p", i), block("Offer", fmt.Sprintf(`"price":"$%d"`, i))})
	}
	pages = append(pages, [2]string{"last", block("Offer", `"price":"$1","priceCurrency":"$"`)})
	out := written(t, "text", lint.Options{}, pages...)
	isFolded := strings.Count(out, "[invalid-price]") == 1 && strings.Contains(out, "on 501 pages, also at p1:1:")
	if !isFolded || !strings.Contains(out, "last:1:") {
		t.Error(out)
	}
	if out := written(t, "text", lint.Options{}, pages[:4]...); strings.Count(out, "[invalid-price]") != 4 {
		t.Error(out)
	}
}

func TestSummary(t *testing.T) {
	page := [2]string{"p", block("Article", `"headline":"H"`) + "\n" + block("Recipe", `"name":"S"`) + "\n" +
		block("FAQPage", `"name":"F"`)}
	const want = `p: rich results
  Article at 1:36: qualifies
  FAQ at 3:36: retired
  Recipe at 2:36: does not qualify: the Recipe has no "image"

empty: no markup for rich results

Rich result    valid   warned  failing
Article            0        1        0
Recipe             0        0        1
FAQ          retired, on 1 page
No markup for any of these: 1 page

2 pages: 1 with errors, 0 with warnings, 1 clean
`
	if out := written(t, "text", google, page, [2]string{"empty", "<p>"}); !strings.HasSuffix(out, want) {
		t.Error(out)
	}
	var reports []struct {
		Features []struct {
			Feature   string
			Qualifies bool
			Reasons   []string
		}
	}
	fixture.Must(0, json.Unmarshal([]byte(written(t, "report", google, page)), &reports))
	const wantFeatures = `[{article true []} {recipe false [the Recipe has no "image"]} ` +
		`{faq false [Google has retired this feature]}]`
	if got := fmt.Sprint(reports[0].Features); got != wantFeatures {
		t.Error(got)
	}
}

func TestSARIFHasWhatGitHubRequires(t *testing.T) {
	type text struct{ Text string }
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct {
					Rules []struct{ ShortDescription, FullDescription, Help text }
				}
			}
			Results []struct {
				PartialFingerprints map[string]string
				Locations           []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
					}
				}
			}
		}
	}
	const url, page = "https://h.example:8080/a b?c#d", "<b\nitemprop=a></b><b itemprop=a></b>"
	out := written(t, "sarif", lint.Options{}, [2]string{url, page}, [2]string{url, "\n\n" + page})
	fixture.Must(0, json.Unmarshal([]byte(out), &log))
	for _, rule := range log.Runs[0].Tool.Driver.Rules {
		if rule.ShortDescription.Text == "" || rule.FullDescription.Text == "" || rule.Help.Text == "" {
			t.Errorf("a rule lacks a text: %+v", rule)
		}
	}
	results := log.Runs[0].Results
	if got := fmt.Sprint(results[0].Locations); got != "[{{{h.example%3A8080/a%20b%3Fc%23d} {1 1 2 12}}}]" {
		t.Error(got)
	}
	fingerprint := func(i int) string { return results[i].PartialFingerprints["primaryLocationLineHash"] }
	if fingerprint(0) == fingerprint(1) || fingerprint(0) != fingerprint(2) {
		t.Error("a fingerprint must tell faults apart, and outlive moved lines")
	}
}
