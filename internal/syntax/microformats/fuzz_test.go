package microformats_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/syntax/microformats"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

var (
	soupTags = strings.Fields(`div div span span p a a b abbr img picture source time data object table tr td
		template script svg body html base`)
	soupRoots = []string{
		` class=vcard`, ` class="x hentry"`, ` CLASS = 'vevent y'`, " class=\"x\nhreview\"", ` class="author vcard"`,
		` class=adr`, ` class='a"b geo'`, ` class=h-card`, ` class="p-author h-card"`, " class='x\th-entry'",
		` class=x&#32;h-event`, ` class="h-x&#x20;u-url"`, ` class="h-full"`, ` class="agent vcard" id=x`,
		` class=vcard itemref="x y"`, ` title="a vcard b"`,
	}
	soupOthers = []string{
		"", "", ` class=fn`, ` class="url fn" href=/a`, ` class=photo src=b alt=c`, ` class=item`, ` rel=tag`,
		` class=entry-content`, ` class=dtstart`, ` class=dtend`, ` class=p-name`, ` class="e-content u-url"`,
		` class=dt-end datetime=1pm`, ` class=value`, ` class=value-title title=2020-01-02`, ` srcset=d`,
		` class=include href=#x data=#y`, ` headers=y`, ` id=x`, ` id=y class=org`, ` class="h-full p-px"`,
	}
	soupTexts = []string{"x", " y ", "7pm", "+01:00", "2020-01-02", "&amp;", "<!--", "-->", `"`, "'", " vcard "}
)

// soup turns any bytes into misnested markup, of which only the first half has roots. Three bytes choose each token.
func soup(choices []byte) string {
	pick := func(from []string, choice byte) string { return from[int(choice)%len(from)] }
	var text strings.Builder
	text.WriteString("<title>t</title><body>")
	for i := 0; i+3 <= len(choices); i += 3 {
		tag := pick(soupTags, choices[i+1])
		switch kind := choices[i] % 8; {
		case kind < 2:
			text.WriteString("</" + tag + ">")
		case kind == 2:
			text.WriteString(pick(soupTexts, choices[i+1]))
		case kind < 5 && i < len(choices)/2:
			text.WriteString("<" + tag + pick(soupRoots, choices[i+2]) + ">")
		default:
			text.WriteString("<" + tag + pick(soupOthers, choices[i+2]) + ">")
		}
	}
	return text.String()
}

// readPlainly reads the whole tree with no search, and so looks at every element for a root.
func readPlainly(t *testing.T, source *pipeline.Source, reading page.Reading) (*item.Document, error) {
	run, err := pipeline.Inspect(t.Context(), source, item.Microformats)
	if err != nil {
		return nil, err
	}
	defer run.Release()
	run.Page.Reading = reading
	new(microformats.Reader).ReadEveryElement(&run.Page)
	return run.Page.Doc, run.Page.Err()
}

// checkShortcuts compares that with a reading that may rule the page out, stop early and pass over elements.
func checkShortcuts(t *testing.T, text string, mode uint8) {
	reading := page.Reading{Strict: mode%3 == 1, Tidy: mode%3 == 2}
	source := &pipeline.Source{Bytes: []byte(text + pagetest.LongRest), Address: "https://h.example/"}
	request := &pipeline.Request{Syntaxes: item.Microformats, Reading: reading}
	quick, err := pipeline.Extract(t.Context(), source, request)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	var plain *item.Document
	if reading.Tidy { // which takes the later stages too
		run := fixture.Must(pipeline.Inspect(t.Context(), source, item.Microformats))
		defer run.Release()
		plain = fixture.Must(run.Read(request))
	} else {
		plain = fixture.Must(readPlainly(t, source, reading))
	}
	if got, want := pagetest.Write(t, format.NQuads, quick), pagetest.Write(t, format.NQuads, plain); got != want {
		t.Fatalf("%q, mode %d\ngot  %s\nwant %s", text, mode, got, want)
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	for seed := range uint64(10_000) {
		checkShortcuts(t, soup(fixture.Bytes(seed, 12+int(seed%120))), uint8(seed))
	}
}

func TestShortcutsChangeNoRealPage(t *testing.T) {
	for i, real := range fixture.Pages(t) {
		checkShortcuts(t, string(real.HTML), uint8(i))
	}
}

// FuzzMicroformats takes its input both as choices for a soup, and as the content of roots.
func FuzzMicroformats(f *testing.F) {
	f.Add(fixture.Bytes(1, 90), uint8(0))
	f.Add([]byte(`<p class="dt-start dtstart"><b class=value>2020-01-02</b><b class=value>7:30 p.m.-05:00`), uint8(1))
	f.Add([]byte(`<a class="include location vcard" href=#x></a></div><p id=x class=url itemref=x>/a`), uint8(2))
	f.Fuzz(func(t *testing.T, input []byte, mode uint8) {
		checkShortcuts(t, soup(input[:min(len(input), 600)]), mode)
		options := itemgraph.Options{Syntax: item.Microformats, Strict: mode%3 == 1, Tidy: mode%3 == 2}
		for _, start := range []string{"<div class=h-event>", "<div class=vevent>"} {
			_, err := itemgraph.Extract(append([]byte(start), input...), options)
			if err != nil && !errors.As(err, new(*limit.Error)) {
				t.Fatal(err)
			}
		}
	})
}
