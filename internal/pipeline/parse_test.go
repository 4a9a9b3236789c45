package pipeline_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

func extractSource(t *testing.T, source pipeline.Source) *item.Document {
	request := pipeline.Request{Syntaxes: item.Microdata | item.JSONLD}
	return fixture.Must(pipeline.Extract(t.Context(), &source, &request))
}

func TestPagesAsChromiumReadsThem(t *testing.T) {
	for _, c := range []struct {
		file           string
		xhtml          bool
		property, want string
	}{
		{"self-closed-script.xhtml", true, "name", "Café"},
		{"self-closed-item.xhtml", true, "name", "Café"},
		{"self-closed-item.xhtml", true, "price", "5"},
		{"xml-declaration.xhtml", true, "name", "Привет"},
		{"xml-declaration.xhtml", false, "name", "Привет"},
		{"gbk-four-bytes.html", false, "name", "好😀®ß"},
		{"template-for.html", false, "description", "A brass lamp"},
	} {
		page := fixture.ReadFile(filepath.Join("testdata", c.file))
		doc := extractSource(t, pipeline.Source{Bytes: page, XHTML: c.xhtml})
		if len(doc.Items) != 1 || len(doc.Diagnostics) > 0 {
			t.Fatalf("%s gives %s and %v", c.file, pagetest.Brief(t, doc), doc.Diagnostics)
		}
		if values := doc.Items[0].Values(c.property); len(values) != 1 || values[0].Text != c.want {
			t.Errorf("%s gives %s, want the %s %q", c.file, pagetest.Brief(t, doc), c.property, c.want)
		}
	}
}

func TestJSONLDInXHTML(t *testing.T) {
	const page = `<html><script type="application/ld+json">{"@context": "https://schema.org",
		"name": "A &amp; B", <![CDATA["description": "<&amp;>"]]>}</script></html>`
	doc := extractSource(t, pipeline.Source{Bytes: []byte(page), XHTML: true})
	name, description := doc.Items[0].Get("name"), doc.Items[0].Get("description")
	if name.Text != "A & B" || description.Text != "<&amp;>" || len(doc.Diagnostics) > 0 {
		t.Errorf("got %s and %v", pagetest.Brief(t, doc), doc.Diagnostics)
	}
	if got := page[description.Span.Offset:description.Span.End]; got != `"<&amp;>"` {
		t.Errorf("the description's span is %s", got)
	}
}

func TestEncodingDiagnostic(t *testing.T) {
	const start = "<title>t</title><body><p itemscope><b itemprop=a>é</b></p>"
	filler := strings.Repeat("<br>\n", 10_000) // puts the bad byte past what the items need decoded
	page := []byte(start + filler + "é \xFF.")
	doc := extractSource(t, pipeline.Source{Bytes: page, Encoding: "utf-8"})
	if len(doc.Diagnostics) != 1 {
		t.Fatalf("got %v", doc.Diagnostics)
	}
	d := doc.Diagnostics[0]
	atBadByte := d.Span.String() == "10001:3" && page[d.Span.Offset] == 0xFF
	if d.Code != item.EncodingDoubt || d.Subject != "utf-8" || !atBadByte {
		t.Errorf("got %+v", d)
	}

	withoutItems := []byte("<p>itemscope é")
	if doc := extractSource(t, pipeline.Source{Bytes: withoutItems, Encoding: "latin1"}); len(doc.Diagnostics) > 0 {
		t.Errorf("a page with no items gives %v", doc.Diagnostics)
	}
}

// A legacy page is decoded only a little past its last item, and further if that was too little.
func TestLegacyPageIsDecodedFarEnough(t *testing.T) {
	for _, length := range []int{10, 8100, 8150, 8200, 9300, 50_000} {
		for _, filler := range []string{"\xE9", "\xE9<!---->", "<i>\xE9</i>"} {
			text := strings.Repeat(filler, length/len(filler))
			page := "<title>t</title><body><p itemscope><span itemprop=a>" + text + "</span>" + text
			doc := extractSource(t, pipeline.Source{Bytes: []byte(page), Encoding: "latin1"})
			if got := doc.Items[0].Get("a").Text; got != strings.Repeat("é", length/len(filler)) {
				t.Errorf("%d bytes of %q give %d", length, filler, len(got))
			}
		}
	}
}

func TestRealPagesInLegacyEncodings(t *testing.T) {
	labels := []string{"windows-1252", "gb18030", "shift_jis", "koi8-r"}
	lines := func(doc *item.Document) (all []string) {
		for _, it := range doc.Items {
			all = append(all, it.Span.String())
		}
		return all
	}
	for i, real := range fixture.Pages(t) {
		if !real.Microdata {
			continue
		}
		label := labels[i%len(labels)]
		legacy := fixture.Must(htmlindex.Get(label))
		encoded := fixture.Must(encoding.HTMLEscapeUnsupported(legacy.NewEncoder()).Bytes(real.HTML))
		got := extractSource(t, pipeline.Source{Bytes: encoded, Encoding: label})
		want := extractSource(t, pipeline.Source{Bytes: fixture.Must(legacy.NewDecoder().Bytes(encoded))})
		if pagetest.Brief(t, got) != pagetest.Brief(t, want) || fmt.Sprint(lines(got)) != fmt.Sprint(lines(want)) {
			t.Errorf("%s differs in %s", real.Name, label)
		}
		for _, it := range got.Items {
			if start := encoded[it.Span.Offset:]; !bytes.ContainsAny(start[:1], "<{") {
				t.Errorf("an item of %s in %s starts at %.20q", real.Name, label, start)
			}
		}
	}
}
