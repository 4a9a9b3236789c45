package format_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/rdf"
)

func TestPageIsWrittenOnce(t *testing.T) {
	var out strings.Builder
	w := format.JSONL.NewWriter(&out, format.Options{})
	other := format.JSONL.NewWriter(&out, format.Options{})
	page := fixture.Must(w.Encode(extract(fixture.Product("mine"))))
	if other.WritePage(page) == nil || w.WritePage(format.Page{}) == nil {
		t.Error("a writer took a page that it did not encode")
	}
	fixture.Must(0, w.WritePage(page))
	fixture.Must(other.Encode(extract(fixture.Product("theirs"))))
	if err := w.WritePage(page); err == nil || out.Len() != page.Size() || !strings.Contains(out.String(), "mine") {
		t.Errorf("a second write gives %v and %s", err, &out)
	}
}

func TestClosedWriterWritesNoMore(t *testing.T) {
	var out strings.Builder
	w := format.JSONLD.NewWriter(&out, format.Options{})
	fixture.Must(0, errors.Join(w.Close(), w.Close()))
	if err := w.Write(extract(fixture.Product("a"))); err == nil || out.String() != "[\n]\n" {
		t.Errorf("got %v and %q", err, &out)
	}
}

func TestImpossibleOptions(t *testing.T) {
	for f, options := range map[*format.Format]format.Options{
		format.CSV:         fields("name", "name"),
		format.JSONL:       fields("page"),
		format.Turtle:      {Table: everyType},
		format.NTriples:    {Mapping: 9},
		new(format.Format): {},
	} {
		if out, err := write(f, options, extract(fixture.Product("a"))); err == nil {
			t.Errorf("%s gives %s", f.Name, out)
		}
	}
}

// handBuilt returns documents that extraction never gives.
func handBuilt() map[string]*item.Document {
	with := func(values ...item.Value) *item.Document {
		return &item.Document{Items: []*item.Item{{
			Types:      []string{"https://schema.org/Product", "", "http://microformats.org/profile/hcard"},
			Properties: []item.Property{{Name: "name", Values: values}},
		}}}
	}
	cycle := with(item.Value{Kind: item.Nested})
	cycle.Items[0].Properties[0].Values[0].Item = cycle.Items[0]
	cycle.Items[0].Merged = cycle.Items[0]
	plain := []item.Property{{Name: "a b", Values: []item.Value{{Text: "x"}}}}
	return map[string]*item.Document{
		"nil":               nil,
		"empty":             {},
		"nil item":          {Items: []*item.Item{nil}},
		"nil nested item":   with(item.Value{Kind: item.Nested}),
		"nil edge":          {Loops: []item.Loop{{Edges: []item.Edge{{}}}}},
		"no values":         with(),
		"cycle":             cycle,
		"no base":           {Items: []*item.Item{{Properties: plain, Reverse: plain}}},
		"bad base":          {Base: "a b", IRI: "c>", Items: []*item.Item{{Properties: plain}}},
		"bad IRI":           {Items: []*item.Item{{IRI: "a b", Properties: plain}}},
		"bad vocabulary":    {Items: []*item.Item{{Vocabulary: "<", Properties: plain}}},
		"empty URL":         with(item.Value{Kind: item.URL}),
		"URL with a space":  with(item.Value{Kind: item.URL, Text: "https://h.example/a b>"}),
		"bad language":      with(item.Value{Text: "x", Lang: `en" .`}),
		"bad datatype":      with(item.Value{Kind: item.Typed, Text: "x", Detail: &item.Detail{Datatype: "a b"}}),
		"no datatype":       with(item.Value{Kind: item.Typed, Text: "x"}),
		"bad citation":      with(item.Value{Text: "x", Detail: &item.Detail{Cite: "a b"}}),
		"bad number":        with(item.Value{Kind: item.Number, Text: "NaN"}),
		"bad UTF-8":         with(item.Value{Text: "a\xFF\xC2\"\xE2"}),
		"unknown kind":      with(item.Value{Kind: 200, Text: "x"}),
		"list with no head": with(item.Value{Text: "x", List: item.ListTail}),
	}
}

func TestHandBuiltDocumentsGiveValidOutputOrAnError(t *testing.T) {
	everyShape := []format.Options{{}, {Mapping: rdf.Ordered}, fields("name.name"), {Table: everyType}}
	for name, doc := range handBuilt() {
		written := 0
		for _, f := range format.All() {
			for _, options := range everyShape {
				out, err := write(f, options, doc)
				if err != nil {
					continue
				}
				written++
				if _, err := readBack(f, out); err != nil {
					t.Errorf("%s as %s: %v\n%s", name, f.Name, err, out)
				}
			}
		}
		if broken := strings.HasPrefix(name, "nil") || name == "no values"; broken != (written == 0) {
			t.Errorf("%s was written %d times", name, written)
		}
	}
}

func TestRefusedPageLeavesTheFileWhole(t *testing.T) {
	var out bytes.Buffer
	w := format.RDFXML.NewWriter(&out, format.Options{})
	for page, term := range map[string]string{
		`<p itemscope><b itemprop="http://v.example/1">x`:      "http://v.example/1",
		`<p itemscope><b itemprop=a>bell&#7;`:                  "bell\a",
		`<p itemscope><b itemprop="` + rdf.Namespace + `li">x`: rdf.Namespace + "li",
	} {
		if e, ok := errors.AsType[*format.TermError](w.Write(extract(page))); !ok || e.Term != term || out.Len() > 0 {
			t.Errorf("%s gives %v and %q", page, e, &out)
		}
	}
	fixture.Must(0, errors.Join(w.Write(extract(fixture.Product("a"))), w.Close()))
	_, err := readBack(format.RDFXML, out.String())
	if err != nil || !strings.Contains(out.String(), "<name>a</name>") {
		t.Errorf("got %v and %s", err, &out)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestFailingOutput(t *testing.T) {
	doc := extract(card + "</div>" + event)
	for _, f := range format.All() {
		if err := f.Write(brokenWriter{}, doc, format.Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s gives %v", f.Name, err)
		}
	}
}

func TestNoPages(t *testing.T) {
	for _, f := range format.All() {
		if _, err := readBack(f, fixture.Must(write(f, format.Options{}))); err != nil {
			t.Errorf("%s: %v", f.Name, err)
		}
	}
	if _, err := write(format.JSON, format.Options{}, extract(""), extract("")); !errors.Is(err, format.ErrOnePage) {
		t.Errorf("two pages as json give %v", err)
	}
}
