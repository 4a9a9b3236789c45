package lint_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint"
)

var google = lint.Options{Profile: "google"}

func check(t testing.TB, page string, options lint.Options) *lint.Report {
	return fixture.Must(lint.Check(t.Context(), []byte(page), options))
}

func rulesOf(report *lint.Report) string {
	var names []string
	for _, m := range report.Messages {
		names = append(names, m.Rule)
	}
	return strings.Join(names, " ")
}

// textOf returns a line for each message.
func textOf(report *lint.Report) string {
	var lines []string
	for _, m := range report.Messages {
		lines = append(lines, fmt.Sprintf("%v %s: %v", m.Severity, m.Rule, m))
	}
	return strings.Join(lines, "\n")
}

func requiring(text string) lint.Options {
	var r lint.Requirement
	fixture.Must(0, r.UnmarshalText([]byte(text)))
	return lint.Options{Require: []lint.Requirement{r}}
}

func script(json string) string { return `<script type="application/ld+json">` + json + `</script>` }

// block returns a page with one item of a type.
func block(typeName, members string) string {
	return script(`{"@context":"https://schema.org","@type":"` + typeName + `",` + members + `}`)
}

// scope returns the start tag of an item in microdata.
func scope(typeName string) string {
	return `<div itemscope itemtype="https://schema.org/` + typeName + `">`
}

func expectRules(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if report := check(t, c[1], lint.Options{}); rulesOf(report) != c[0] {
			t.Errorf("%s\nwants %q, but gives:\n%s", c[1], c[0], textOf(report))
		}
	}
}

func TestEveryRuleHasTrueExamples(t *testing.T) {
	errorDocs, warningDocs, _ := strings.Cut(string(fixture.ReadFile("../docs/lint-rules.md")), "\n## Warnings")
	for _, rule := range lint.Rules() {
		docs := map[lint.Severity]string{lint.Error: errorDocs, lint.Warning: warningDocs}[rule.Severity]
		section := regexp.MustCompile("(?s)### " + rule.Name + "\n.*?```diff\n(.*?)```")
		diff := section.FindStringSubmatch(docs)
		if diff == nil {
			t.Fatalf("%s has no entry under its severity", rule.Name)
		}
		before := regexp.MustCompile(`(?m)^(\+.*\n|.)`).ReplaceAllString(diff[1], "")
		after := regexp.MustCompile(`(?m)^(-.*\n|.)`).ReplaceAllString(diff[1], "")
		var options lint.Options
		switch {
		case strings.HasSuffix(rule.Name, "-lost"):
			options.Known = recorded(t, options, map[string]string{"p": after}).Known("p")
		case rule.Name == "required":
			options = requiring("Product:name")
		case rule.Name == "encoding-doubt":
			options.Encoding = "windows-1252"
		case strings.HasPrefix(rule.Name, "rich-result-"), rule.Name == "noindex":
			options = google
		}
		wrong := rulesOf(check(t, before, options))
		right := rulesOf(check(t, after, options))
		if wrong != rule.Name || right != "" {
			t.Errorf("%s: the wrong example gives %q, and the right one %q", rule.Name, wrong, right)
		}
	}
}

func TestNuValidatorPages(t *testing.T) {
	// The rule for each page that is not about URL syntax, by a part of its name.
	expected := map[string]string{
		"without-itemscope": "missing-itemscope",
		"without-itemtype":  "missing-itemtype",
		"itemprop-with-":    "attribute-conflict",
		"not-in-item":       "orphan-property",
		"nonexistent":       "itemref-missing",
		"redundant":         "itemref-redundant",
		"itemtype-empty":    "invalid-itemtype",
		"-relative-novalid": "invalid-itemtype",
	}
	invalid := 0
	visit := func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, "valid.html") {
			return err
		}
		want := "url|invalid-itemtype"
		for part, rule := range expected {
			if strings.Contains(filepath.Base(path), part) {
				want = rule
			}
		}
		if strings.HasSuffix(path, "-isvalid.html") {
			want = "^$"
		} else {
			invalid++
		}
		got := rulesOf(check(t, string(fixture.Must(os.ReadFile(path))), lint.Options{}))
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s gives %q, want %s", path, got, want)
		}
		return nil
	}
	fixture.Must(0, filepath.WalkDir(fixture.Path(t, "suites/nu-validator/tests"), visit))
	if invalid == 0 {
		t.Error("found no invalid pages")
	}
}

func TestOneCauseOneMessage(t *testing.T) {
	const product = `itemscope itemtype="https://schema.org/Product"`
	const looping = `<p itemprop=x itemscope itemref=a></p>`
	expectRules(t, [][2]string{
		{"misnested", `<div ` + product + `><p><b itemprop=name>a<p>b<p>c`},
		{"misnested", `<table ` + product + `><b itemprop=name>a</b><tr><td itemprop=color>b`},
		{"misnested", `<table><tr ` + product + `><div><meta itemprop=name content=a><b itemprop=color></b></div>`},
		{"misnested", `<b><span ` + product + `><p itemprop=name>a</b>`},
		{"", `<p ` + product + `></p><div>a</div></p>`},
		{"missing-itemscope", scope("Product") + `<p itemprop=offers itemtype="https://v.example/a"><b itemprop=b>`},
		{"itemref-loop", `<div id=a>` + looping + looping + `</div>`},
		{"itemref-redundant", `<div id=a><p itemscope itemref="a"></p></div>`},
		{"itemref-redundant", `<p itemscope itemref="a b"></p><p id=a><b id=b itemprop=x></b></p>`},
		{"", `<p itemscope itemref=b><i itemprop=y itemscope><b id=b itemprop=x></b></i></p>`},
		{"unknown-property", strings.Repeat(`<p `+product+` itemref=a></p>`, 3) + `<b id=a itemprop=nmae></b>`},
		{"missing-value", scope("Offer") + `<link itemprop=availability>`},
		{"nonstandard", `<svg ` + product + `><title itemprop=name>a</title></svg>`},
		{"superseded", block("Recipe", `"ingredients":["a","b","c"]`)},
		{"invalid-value", block("Offer", `"availability":"InStok"`)},
		{"unknown-type", block("Nonesuch", `"price":1`)},
		{"placeholder", scope("Product") + `<a itemprop=url href="/p/{{ id }}">a</a>`},
		{"invalid-count", block("AggregateRating", `"ratingValue":0,"reviewCount":0`)},
		{"reversed-range", block("Rating", `"ratingValue":3,"bestRating":1,"worstRating":5`)},
	})
}

func TestNotFaults(t *testing.T) {
	expectRules(t, [][2]string{
		{"", block("Book", `"author":"Text","image":"a picture","bookFormat":"EBook","http://v.example/a":1`)},
		{"", block("SearchAction", `"query-input":"required","target":"https://h.example/?q={q}"`)},
		{"", block("Movie", `"actor":{"@type":"PerformanceRole","actor":"A","characterName":"B"}`)},
		{"", block("Offer", `"businessFunction":"http://purl.org/goodrelations/v1#Sell"`)},
		{"", `<p itemscope itemtype="http://microformats.org/profile/hcard"><b itemprop=fn></b>`},
		{"", block("ImageObject", `"width":{"@type":"Distance","name":"600 px"}`)},
		{"", scope("Offer") + `<b itemprop=price content=89.00>89 €</b>`},
		{"", `<meta property="og:title" content=""><p class="h-card"><b class="p-name"></b>`},
	})
	twoContexts := script(`{"@context":["https://schema.org","https://v.example/c"],"@type":["Book","Tome"],"hide":1}`)
	expectRules(t, [][2]string{{"jsonld-context", twoContexts}})
}

func TestPositions(t *testing.T) {
	page := "<meta charset=shift_jis>\r\n日本\r\n表示\t<b itemprop=a>語</b>"
	want := lint.Excerpt{Before: "表示 ", Marked: "<b itemprop=a>", After: "語</b>"}
	for _, file := range []string{page, fixture.Must(japanese.ShiftJIS.NewEncoder().String(page))} {
		m := check(t, file, lint.Options{}).Messages[0]
		isPlaced := m.Span.String() == "3:4" && m.EndLine == 3 && m.EndColumn == 18
		if !isPlaced || file[m.Span.Offset:m.Span.End] != want.Marked || m.Excerpt != want {
			t.Errorf("got %+v", m)
		}
	}
}

func TestNamesInJSONArePointedAt(t *testing.T) {
	padding := `"description":"` + strings.Repeat("long ", 100) + `",`
	page := script(`{"@context":"https://schema.org",` + padding + `"@type":["Thing","Porduct"],"colour":["a","b"]}`)
	var marked []string
	for _, m := range check(t, page, lint.Options{}).Messages {
		marked = append(marked, m.Excerpt.Marked)
	}
	if want := []string{`"Porduct"`, `"colour"`}; !slices.Equal(marked, want) {
		t.Errorf("got %q", marked)
	}
}

func TestBareJSON(t *testing.T) {
	const file = "{\"@context\":\"https://schema.org\",\"@type\":\"Offer\",\n\"name\":\"a<b itemprop=a>\",\n" +
		"\"price\":\"$1\"}\n"
	for _, saved := range []string{file, "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n"), "[" + file + "]"} {
		report := check(t, saved, requiring("Offer:name"))
		if rulesOf(report) != "invalid-price" || report.Messages[0].Span.String() != "3:9" {
			t.Errorf("%q gives %+v", saved, report.Messages)
		}
	}
}

func TestCapKeepsErrorsAndCountsTheRest(t *testing.T) {
	page := strings.Repeat(scope("x")+"</div>", 1000) + strings.Repeat("<b itemprop=a></b>", 2)
	report := check(t, page, lint.Options{MaxMessages: 3})
	if rulesOf(report) != "unknown-type orphan-property orphan-property too-many-messages" ||
		report.Messages[3].Problem != "999 more messages were left out" {
		t.Error(textOf(report))
	}
}

// whole makes lint parse all of a page, as a requirement does, and asks nothing.
var whole = lint.Options{Profile: "google", Require: make([]lint.Requirement, 1)}

func TestShortcutsLoseNothingOnRealPages(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		got, want := check(t, string(page.HTML), google), check(t, string(page.HTML), whole)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives\n%s\nbut in whole\n%s", page.Name, textOf(got), textOf(want))
		}
	}
}

// FuzzCheck checks that messages point into the page, and are the same when all of it is parsed.
func FuzzCheck(f *testing.F) {
	const tail = "<title>t</title><p>"
	for _, path := range fixture.Must(filepath.Glob("testdata/faults/*.html")) {
		f.Add(fixture.ReadFile(path), false)
	}
	f.Add([]byte(`<p itemscope itemtype=https://schema.org/Offer itemid="http://1 /" itemref=a>`+
		`<a id=a itemprop="url availability" href=%></a><div></div></p>`), false)
	f.Add([]byte(tail+strings.Repeat("<p>text", 200)+`<div itemtype=a><script type=ld-json>{"@context":1}`), false)
	f.Add([]byte(`{"@context":"https://schema.org","@type":"Recipy","cookTime":["é",],"url":"http://[" }`), false)
	for seed := range uint64(200) {
		f.Add(fixture.Bytes(seed, 150), true)
	}
	limits := limit.Set{ResultSize: 1 << 20}
	shortcut, plain := google, requiring("every Product:offers.price")
	shortcut.Limits = limits
	plain.Limits = limits
	plain.Profile = google.Profile
	plain.Severities = lint.Severities{"required": lint.Off}
	f.Fuzz(func(t *testing.T, page []byte, soup bool) {
		if soup {
			page = []byte(fixture.Soup(page))
		}
		report, err := lint.Check(t.Context(), page, shortcut)
		if err != nil {
			return // a limit
		}
		for _, m := range report.Messages {
			isPlaced := m.Span.Line > 0 && m.Span.Column > 0 && m.Span.Offset <= m.Span.End && m.EndLine >= m.Span.Line
			if !isPlaced || int(m.Span.End) > len(page) || m.Problem == "" || m.Effect == "" || m.Fix == "" {
				t.Errorf("%q gives %+v", page, m)
			}
		}
		if want, err := lint.Check(t.Context(), page, plain); err == nil && !reflect.DeepEqual(report, want) {
			t.Errorf("%q gives\n%s\nbut in whole\n%s", page, textOf(report), textOf(want))
		}
	})
}

func ExampleCheck() {
	page := []byte(`<p itemscope itemtype="https://schema.org/Product"><b itemprop="colour">green</b></p>`)
	report, err := lint.Check(context.Background(), page, lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range report.Messages {
		fmt.Println(m.Span, m.Severity, m.Rule+":", m.Problem)
	}
	// Output: 1:52 warning unknown-property: schema.org has no property "colour"; did you mean "color"?
}
