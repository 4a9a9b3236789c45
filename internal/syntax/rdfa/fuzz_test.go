package rdfa_test

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

var (
	soupTags = strings.Fields("div div span span p a b i img link time table td li svg picture template body html")

	soupAttrs = []string{
		``, ``, ``, ` typeof=schema:Thing`, ` TYPEOF = "Person _:t"`, ` typeof=""`, ` typeof`, ` about`, ` about=""`,
		` about=#a`, ` about=_:b`, ` about=[]`, ` about="http://["`, ` vocab=http://v.example/`, ` vocab=""`,
		` property=name`, ` property="schema:name x:y"`, ` property=rdfa:copy`, ` property=rdf:type`,
		` rel=schema:knows`, ` rel="knows x:y"`, ` rev=schema:owns`, ` inlist`, ` rel=x:l inlist`, ` resource=#a`,
		` resource=_:b`, ` href=/h`, ` src=blank.gif`, ` srcset=s.png`, ` typeof=rdfa:Pattern resource=_:p`,
		` property=rdfa:copy resource=_:p`, ` content=c`, ` datetime=2020`, ` datatype=""`, ` datatype=xsd:date`,
		` property=x:m datatype=rdf:XMLLiteral`, ` prefix="x: http://x.example/"`, ` xmlns:x=rel#`, ` lang=de`,
	}
)

// soup turns any bytes into misnested markup with RDFa in it. Four bytes choose each token.
func soup(choices []byte) string {
	var out strings.Builder
	for ; len(choices) >= 4; choices = choices[4:] {
		tag := soupTags[int(choices[1])%len(soupTags)]
		switch choices[0] % 8 {
		case 0:
			out.WriteString("about & text")
		case 1, 2, 3:
			out.WriteString("</" + tag + ">")
		default:
			first := soupAttrs[int(choices[2])%len(soupAttrs)]
			second := soupAttrs[int(choices[3])%len(soupAttrs)]
			out.WriteString("<" + tag + first + second + ">")
		}
	}
	return out.String()
}

var withoutIslands = strings.NewReplacer(
	"typeof", "x", "TYPEOF", "x", "about=", "x=", "vocab", "x", "<html", "<p", "<body", "<p",
)

// soupPage has islands only in its first half, so that the parser may stop in the second.
func soupPage(choices []byte) string {
	half := len(choices) / 8 * 4
	return "<title>t</title><body>" + soup(choices[:half]) + withoutIslands.Replace(soup(choices[half:]))
}

// checkPage holds a reading to what is true of every page.
func checkPage(t *testing.T, text string, mode uint8) {
	reading := page.Reading{Strict: mode%3 == 1, Tidy: mode%3 == 2}
	request := &pipeline.Request{Syntaxes: item.RDFa, Reading: reading}
	source := &pipeline.Source{Bytes: []byte(text), Address: address, Limits: limit.Set{ResultSize: 1 << 20}}
	doc, err := pipeline.Extract(t.Context(), source, request)
	if _, refused := errors.AsType[*limit.Error](err); refused {
		return
	}
	graph := graphOf(t, fixture.Must(doc, err))
	checkXMLLiterals(t, doc)

	// A word at the very end keeps the search from ruling out anything.
	source.Bytes = []byte(text + "<!-- about= -->")
	source.Limits = limit.Set{}
	run := fixture.Must(pipeline.Inspect(t.Context(), source, item.RDFa))
	defer run.Release()
	whole := fixture.Must(run.Read(request))
	if got, want := pagetest.Brief(t, doc), pagetest.Brief(t, whole); got != want {
		t.Fatalf("%q, mode %d\ngot  %s\nwant %s", text, mode, got, want)
	}
	if !reading.Strict && !reading.Tidy && !strings.Contains(text, "://[") && !strings.Contains(text, "rdfa:copy") {
		request.Reading.Strict = true
		standard := graphOf(t, fixture.Must(run.Read(request)))
		checkIsPart(t, text, graph, standard)
		if got, want := countThings(graph), countThings(standard); got != want {
			t.Fatalf("%q: the islands have %d of %d things", text, got, want)
		}
	}
}

// countThings counts the subjects of one type, each of which has started an island.
func countThings(graph fixture.Graph) (n int) {
	for triple := range graph {
		if triple[2] == "<http://schema.org/Thing>" && strings.HasSuffix(triple[1], "#type>") {
			n++
		}
	}
	return n
}

func graphOf(t *testing.T, doc *item.Document) fixture.Graph {
	return fixture.Must(fixture.ParseGraph(pagetest.Write(t, format.NTriples, doc)))
}

// checkIsPart checks that the islands say nothing that the whole page does not, of the resources that have names.
func checkIsPart(t *testing.T, text string, part, whole fixture.Graph) {
	for triple := range part {
		hasBlank := strings.HasPrefix(triple[0], "_:") || strings.HasPrefix(triple[2], "_:")
		isEmptyList := strings.HasSuffix(triple[2], "#nil>") // its members may lie outside
		if !hasBlank && !isEmptyList && !whole[triple] {
			t.Fatalf("%q: the strict reading lacks %q", text, triple)
		}
	}
}

func checkXMLLiterals(t *testing.T, doc *item.Document) {
	for it := range doc.All() {
		for _, property := range it.Properties {
			for _, v := range property.Values {
				if strings.HasSuffix(v.Datatype(), "#XMLLiteral") {
					checkWellFormed(t, v.Text)
				}
			}
		}
	}
}

func checkWellFormed(t *testing.T, fragment string) {
	decoder := xml.NewDecoder(strings.NewReader(fragment))
	for {
		_, err := decoder.Token()
		if err == io.EOF {
			return
		}
		if err != nil {
			t.Fatalf("%q: %v", fragment, err)
		}
	}
}

func TestSoup(t *testing.T) {
	for seed := range uint64(3000) {
		checkPage(t, soupPage(fixture.Bytes(seed, 40+int(seed%160))), uint8(seed))
	}
}

// FuzzRDFa checks that shortcuts change nothing, the default reading is part of the strict one,
// and XML literals are well-formed.
func FuzzRDFa(f *testing.F) {
	for seed := range uint64(6) {
		f.Add(fixture.Bytes(seed, 120), uint8(seed))
	}
	f.Fuzz(func(t *testing.T, choices []byte, mode uint8) {
		const longest = 400
		checkPage(t, soupPage(choices[:min(len(choices), longest)]), mode)
	})
}
