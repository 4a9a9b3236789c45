package pipeline_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

// describe shows all that an early stop could change.
func describe(t *testing.T, doc *item.Document) string {
	outline := new(item.Document)
	if doc.Outline != nil {
		outline.Items = []*item.Item{doc.Outline}
	}
	return pagetest.Write(t, format.NQuads, doc) + pagetest.Brief(t, doc) + doc.Title + pagetest.Brief(t, outline)
}

// checkEarlyStop compares a reading that may pass over a page or stop at its horizon with one of the whole tree.
func checkEarlyStop(t *testing.T, text string, mode uint8) {
	request := &pipeline.Request{
		Syntaxes: item.Syntax(mode) & item.AllSyntaxes,
		Reading:  page.Reading{Tidy: mode&32 != 0, Strict: mode&96 == 64},
	}
	if mode&128 != 0 {
		request.Outline = &paths.Needs{Articles: true}
	}
	source := &pipeline.Source{Bytes: []byte(text + pagetest.LongRest)}
	early := fixture.Must(pipeline.Extract(t.Context(), source, request))
	run := fixture.Must(pipeline.Inspect(t.Context(), source, item.AllSyntaxes))
	defer run.Release()
	whole := fixture.Must(run.Read(request))
	if got, want := describe(t, early), describe(t, whole); got != want {
		t.Fatalf("%q, mode %d\ngot  %s\nwant %s", text, mode, got, want)
	}
}

var unmarked = strings.NewReplacer("item", "x", "ITEM", "x", "<html", "<p", "<body", "<p", "<base", "<p")

func markedThenPlain(choices []byte) string {
	half := len(choices) / 6 * 3
	text := "<title>t</title><body>" + fixture.Soup(choices[:half]) + unmarked.Replace(fixture.Soup(choices[half:]))
	return strings.ReplaceAll(text, "<plaintext", "<picture")
}

func TestEarlyStopChangesNothing(t *testing.T) {
	for seed := range uint64(20_000) {
		checkEarlyStop(t, markedThenPlain(fixture.Bytes(seed, 30+int(seed%90))), uint8(seed))
	}
	const start = "<title>t</title><body><p itemscope><a itemprop=a href=b>c</a><b itemprop=d>\xE9</b></p>"
	for _, late := range []string{
		"<base href=//late.example/>", "<html lang=de>", "<body itemscope>", "<meta charset=koi8-r>",
	} {
		checkEarlyStop(t, start+strings.Repeat("<br>", 500)+late, uint8(item.Microdata))
	}
}

// nested is long enough to be skimmed.
func nested(choices []byte) string {
	return "<title>t</title><body><!--" + strings.Repeat(" ", 4<<10) + "-->" + fixture.NestedSoup(choices)
}

func TestSkimmingChangesNothing(t *testing.T) {
	for seed := range uint64(5000) {
		checkEarlyStop(t, nested(fixture.Bytes(seed, 30+int(seed%400))), uint8(seed))
	}
}

func TestEarlyStopChangesNoRealPage(t *testing.T) {
	for i, real := range fixture.Pages(t) {
		checkEarlyStop(t, string(real.HTML), uint8(item.AllSyntaxes)|uint8(i)<<5)
	}
}

func FuzzEarlyStop(f *testing.F) {
	f.Add(fixture.Bytes(1, 90), uint8(item.Microdata))
	f.Fuzz(func(t *testing.T, choices []byte, mode uint8) {
		checkEarlyStop(t, markedThenPlain(choices), mode)
		checkEarlyStop(t, nested(choices), mode)
	})
}

func TestSigns(t *testing.T) {
	hasSigns := pipeline.SignsOf(item.JSONLD | item.Meta)
	for offset := range 200 {
		padding := strings.Repeat(" ", 4000+offset)
		if !hasSigns([]byte(padding + pagetest.Script("{}") + padding)) {
			t.Fatalf("a block after %d bytes is missed", len(padding))
		}
	}
	if hasSigns([]byte(`<meta charset=utf-8><link rel=icon><script type="application/json"></script><p itemscope>`)) {
		t.Error("a page with only microdata has signs of other syntaxes")
	}
}

func TestALateLinkIsRead(t *testing.T) {
	start := "<title>t</title><body><p>a</p>" + strings.Repeat("<br>", 500)
	for _, late := range []string{
		`<link rel=canonical href=/a>`,
		`<LINK title=">" REL=" Canonical " href=/a>`,
		`<link rel=canonic&#97;l href=/a>`,
		`<link rel="DC.source" href=/a>`,
		`<link title="` + strings.Repeat("x", 2000) + `" rel=DC.source href=/a>`,
	} {
		checkEarlyStop(t, start+late, uint8(item.Meta)|128)
	}
}
