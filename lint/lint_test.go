package lint_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint"
)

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

func requiring(text string) lint.Options {
	var r lint.Requirement
	fixture.Must(0, r.UnmarshalText([]byte(text)))
	return lint.Options{Require: []lint.Requirement{r}}
}

func TestEveryRuleHasTrueExamples(t *testing.T) {
	errorDocs, warningDocs, _ := strings.Cut(string(fixture.Must(os.ReadFile("../docs/lint-rules.md"))), "\n## Warnings")
	for _, rule := range lint.Rules() {
		docs := map[lint.Severity]string{lint.Error: errorDocs, lint.Warning: warningDocs}[rule.Severity]
		examples := regexp.MustCompile("(?s)### " + rule.Name + "\n.*?```html\n(.*?)```.*?```html\n(.*?)```").FindStringSubmatch(docs)
		if examples == nil {
			t.Fatalf("%s has no entry under its severity", rule.Name)
		}
		var options lint.Options
		if rule.Name == "required" {
			options = requiring("Product:name")
		}
		if strings.HasPrefix(rule.Name, "rich-result-") {
			options.Profile = "google"
		}
		wrong := rulesOf(check(t, examples[1], options))
		right := rulesOf(check(t, examples[2], options))
		if wrong != rule.Name || right != "" {
			t.Errorf("%s: the wrong example gives %q, and the right one %q", rule.Name, wrong, right)
		}
	}
}

func TestNuValidatorPages(t *testing.T) {
	// The rule for each page that is not about URL syntax, by a part of its name.
	expected := map[string]string{
		"without-itemscope": "missing-itemscope", "without-itemtype": "missing-itemtype", "itemprop-with-": "attribute-conflict", "not-in-item": "orphan-property",
		"nonexistent": "itemref-missing", "redundant": "itemref-redundant", "itemtype-empty": "invalid-itemtype", "-relative-novalid": "invalid-itemtype",
	}
	invalid := 0
	fixture.Must(0, filepath.WalkDir(fixture.Path(t, "suites/nu-validator/tests"), func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, "valid.html") {
			return err
		}
		report, want := check(t, string(fixture.Must(os.ReadFile(path))), lint.Options{}), "url|invalid-itemtype"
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
		if !regexp.MustCompile(want).MatchString(rulesOf(report)) {
			t.Errorf("%s gives %q, want %s", path, rulesOf(report), want)
		}
		return nil
	}))
	if invalid == 0 {
		t.Error("found no invalid pages")
	}
}

func TestOneCauseOneMessage(t *testing.T) {
	const product = `itemscope itemtype="https://schema.org/Product"`
	block := func(members string) string {
		return `<script type="application/ld+json">{"@context":"https://schema.org",` + members + `}</script>`
	}
	for page, want := range map[string]string{
		`<div ` + product + `><p><b itemprop=name>a<p>b<p>c`:                                             "misnested",
		`<table ` + product + `><b itemprop=name>a</b><tr><td itemprop=color>b`:                          "misnested",
		`<table><tr ` + product + `><div><meta itemprop=name content=a><b itemprop=color></b></div>`:     "misnested",
		`<b><span ` + product + `><p itemprop=name>a</b>`:                                                "misnested",
		`<p ` + product + `></p><div>a</div></p>`:                                                        "",
		`<div ` + product + `><p itemprop=offers itemtype="https://schema.org/Offer"><b itemprop=price>`: "missing-itemscope",
		`<div id=a><p itemprop=x itemscope itemref=a></p><p itemprop=x itemscope itemref=a></p></div>`:   "itemref-loop",
		`<div id=a><p itemscope itemref="a"></p></div>`:                                                  "itemref-redundant",
		`<p itemscope itemref="a b"></p><p id=a><b id=b itemprop=x></b></p>`:                             "itemref-redundant",
		`<p itemscope itemref=b><i itemprop=y itemscope><b id=b itemprop=x></b></i></p>`:                 "",
		strings.Repeat(`<p `+product+` itemref=a></p>`, 3) + `<b id=a itemprop=nmae></b>`:                "unknown-property",
		`<p itemscope itemtype="https://schema.org/Offer"><link itemprop=availability>`:                  "missing-value",
		`<svg ` + product + `><title itemprop=name>a</title></svg>`:                                      "nonstandard",
		block(`"@type":"Recipe","ingredients":["a","b","c"]`):                                            "superseded",
		block(`"@type":"Offer","availability":"InStok"`):                                                 "invalid-value",
		block(`"@type":"Nonesuch","price":1`):                                                            "unknown-type",

		// Not faults.
		block(`"@type":"Book","author":"Text","image":"a picture","bookFormat":"EBook","datePublished":"2020-01-02 03:04","http://v.example/a":1`): "",
		block(`"@type":"SearchAction","query-input":"required","target":"https://h.example/?q={q}"`):                                               "",
		block(`"@type":"Movie","actor":{"@type":"PerformanceRole","actor":"A","characterName":"B"}`):                                               "",
		block(`"@type":"Offer","businessFunction":"http://purl.org/goodrelations/v1#Sell"`):                                                        "",
		`<p itemscope itemtype="http://microformats.org/profile/hcard"><b itemprop=fn>a</b>`:                                                       "",
	} {
		if got := rulesOf(check(t, page, lint.Options{})); got != want {
			t.Errorf("%s gives %q, want %q", page, got, want)
		}
	}
}

func TestPositions(t *testing.T) {
	page := "<meta charset=shift_jis>\r\n日本\r\n表示\t<b itemprop=a>語</b>"
	for _, file := range []string{page, fixture.Must(japanese.ShiftJIS.NewEncoder().String(page))} {
		m := check(t, file, lint.Options{}).Messages[0]
		if m.Span.String() != "3:4" || file[m.Span.Offset:m.Span.End] != "<b itemprop=a>" || m.Excerpt != (lint.Excerpt{Before: "表示 ", Marked: "<b itemprop=a>", After: "語</b>"}) {
			t.Errorf("got %+v", m)
		}
	}
}

func TestCapKeepsErrorsAndCountsTheRest(t *testing.T) {
	page := strings.Repeat(`<p itemscope itemtype="https://schema.org/x"></p>`, 1000) + strings.Repeat("<b itemprop=a></b>", 2)
	report := check(t, page, lint.Options{MaxMessages: 3})
	if got := rulesOf(report); got != "unknown-type orphan-property orphan-property too-many-messages" || report.Messages[3].Problem != "999 more messages were left out" {
		t.Errorf("got %s: %v", got, report.Messages[len(report.Messages)-1])
	}
}

func TestBaseline(t *testing.T) {
	const old = "<b itemprop=a></b><b itemprop=a></b>\n<b itemprop=b></b>"
	var baseline lint.Baseline
	baseline.Record("p", check(t, old, lint.Options{}).Faults)
	known := fixture.Must(lint.ParseBaseline(baseline.Bytes())).Known("p")
	for page, want := range map[string]int{"\n\n<div> " + old: 0, "<b itemprop=b></b>": 0, old + "<b itemprop=a></b>": 1, "<b itemprop=c></b>": 1} {
		if report := check(t, page, lint.Options{Known: known}); len(report.Messages) != want {
			t.Errorf("%q gives %q", page, rulesOf(report))
		}
	}
	for _, text := range []string{`{"version": 3, "pages": 7}`, `{}`, `<html>`} {
		if _, err := lint.ParseBaseline([]byte(text)); err == nil {
			t.Errorf("%s passed", text)
		}
	}
}

func TestPageTextStaysText(t *testing.T) {
	report := check(t, "<b itemprop='\x1b[2J[x](y){0}%0A'>\x1b[2J\u202E</b>", lint.Options{})
	for format, want := range map[string]string{"text": "␛[2J", "json": `\\x1b`, "github": `file=a%2Cb␊%3A%3A,`, "sarif": `\\[x\\](y){{0}}`} {
		var out strings.Builder
		w := fixture.Must(lint.NewWriter(&out, format))
		fixture.Must(0, w.Write("a,b\n::", report))
		fixture.Must(0, w.Close())
		if strings.ContainsAny(out.String(), "\x1b\u202E") || !strings.Contains(out.String(), want) {
			t.Errorf("%s gives %s", format, &out)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add([]byte(`<p itemscope itemtype=https://schema.org/Offer itemid="http://1 /" itemref=a><a id=a itemprop="url availability" href=%></a><div></div></p>`), false)
	f.Add([]byte(`<script type=application/ld+json>{"@context":"https://schema.org","@type":"Recipy","cookTime":["é",],"url":"http://[" }</script>`), false)
	for seed := range uint64(200) {
		f.Add(fixture.Bytes(seed, 150), true)
	}
	options := requiring("Product:name")
	options.Limits = limit.Set{ResultSize: 1 << 20}
	f.Fuzz(func(t *testing.T, page []byte, soup bool) {
		if soup {
			page = []byte(fixture.Soup(page))
		}
		report, err := lint.Check(t.Context(), page, options)
		if err != nil {
			return // a limit
		}
		for _, m := range report.Messages {
			if m.Span.Line < 1 || m.Span.Column < 1 || m.Span.Offset > m.Span.End || int(m.Span.End) > len(page) || m.Problem == "" || m.Effect == "" || m.Fix == "" {
				t.Errorf("%q gives %+v", page, m)
			}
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
