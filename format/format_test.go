package format_test

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	parquetgo "github.com/parquet-go/parquet-go"
	"github.com/piprate/json-gold/ld"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/format/parquet"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/rdf"
)

func extract(page string) *item.Document {
	return fixture.Must(itemgraph.Extract([]byte(page), itemgraph.Options{Address: "https://h.example/"}))
}

func write(f *format.Format, options format.Options, docs ...*item.Document) (string, error) {
	var out strings.Builder
	w := f.NewWriter(&out, options)
	for _, doc := range docs {
		if err := w.Write(doc); err != nil {
			return "", err
		}
	}
	err := w.Close()
	return out.String(), err
}

func text(f *format.Format, page string) string {
	return fixture.Must(write(f, format.Options{}, extract(page)))
}

func fields(paths ...string) (options format.Options) {
	for _, path := range paths {
		options.Fields = append(options.Fields, fixture.Must(query.ParseField(path)))
	}
	return options
}

var (
	control     = regexp.MustCompile(`[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F]`)
	dotString   = regexp.MustCompile(`"(?:[^"\\\n]|\\["\\nl])*"`)
	dotLine     = regexp.MustCompile(`^ *(\w+( -> \w+)? \[[\w=, ]*\];|\w+=\w*;|(digraph|subgraph) \w+ \{|\})\n$`)
	contentLine = regexp.MustCompile(`^([A-Z0-9-]+(;[A-Z]+=[\w,+-]+)*:[^\r\n]*\r\n)*$`)
)

// readBack checks output with a reader of its format. For RDF it returns the graph, where Go has a reader for that.
func readBack(f *format.Format, out string) (fixture.Graph, error) {
	if !f.Binary && (!utf8.ValidString(out) || control.MatchString(out)) {
		return nil, errors.New("it has a control character, or is not UTF-8")
	}
	var err error
	switch f {
	case format.NTriples, format.NQuads:
		return fixture.ParseGraph(out)
	case format.Turtle:
		return readTurtle(out)
	case format.JSONLD:
		var input any
		if err := json.Unmarshal([]byte(out), &input); err != nil {
			return nil, err
		}
		_, err = ld.NewJsonLdProcessor().Expand(input, ld.NewJsonLdOptions(""))
	case format.JSON, format.JSONL:
		for decoder := json.NewDecoder(strings.NewReader(out)); err == nil; {
			err = decoder.Decode(new(any))
		}
	case format.RDFXML:
		for decoder := xml.NewDecoder(strings.NewReader(strings.Map(asciiName, out))); err == nil; {
			_, err = decoder.Token()
		}
	case format.Snippet:
		_, err = snippetJSON(out)
	case format.CSV:
		_, err = csv.NewReader(strings.NewReader(strings.TrimPrefix(out, "\uFEFF"))).ReadAll()
	case parquet.Format:
		reader := parquetgo.NewReader(fixture.Must(parquetgo.OpenFile(strings.NewReader(out), int64(len(out)))))
		for rows := make([]parquetgo.Row, 16); err == nil; {
			_, err = reader.ReadRows(rows)
		}
	case format.DOT:
		for line := range strings.Lines(dotString.ReplaceAllString(out, "")) {
			if !dotLine.MatchString(line) {
				return nil, fmt.Errorf("bad line %q", line)
			}
		}
	case format.VCard, format.ICal:
		for line := range strings.Lines(out) {
			if len(line) > 75+len("\r\n") {
				return nil, fmt.Errorf("long line %q", line)
			}
		}
		balanced := strings.Count("\n"+out, "\nBEGIN:") == strings.Count(out, "\nEND:")
		if !contentLine.MatchString(strings.ReplaceAll(out, "\r\n ", "")) || !balanced {
			err = errors.New("bad content line")
		}
	}
	if err == io.EOF {
		err = nil
	}
	return nil, err
}

// asciiName hides the name characters that XML 1.0 gained in its fifth edition, which encoding/xml lacks.
func asciiName(r rune) rune {
	if r > 0x7F && r != 0xFFFE && r != 0xFFFF {
		return 'x'
	}
	return r
}

// checkEveryFormat extracts a page with the options that the bits of mode choose, and reads back each format.
func checkEveryFormat(t *testing.T, page []byte, mode uint8) {
	limits := limit.Set{ResultSize: 1 << 20, Values: 20_000}
	doc, err := itemgraph.Extract(page, itemgraph.Options{
		Syntax:    item.AllSyntaxes,
		Tidy:      mode&3 == 1,
		Strict:    mode&3 == 2,
		Loops:     itemgraph.LoopPolicy(mode >> 2 & 1),
		InnerHTML: mode&8 != 0,
		Limits:    limits,
	})
	if _, limited := errors.AsType[*limit.Error](err); limited {
		return
	} else if err != nil {
		t.Fatalf("%q: %v", page, err)
	}
	var options format.Options
	if mode&16 != 0 {
		options = fields("name", "p.q", "@type")
	}
	options.Mapping = rdf.Mapping(mode >> 5 & 1)
	options.Indent = mode&64 != 0
	options.Limits = limits
	var first fixture.Graph
	for _, f := range format.All() {
		docs := []*item.Document{doc, doc}
		if f.OnePage || f.RDF || f == format.Snippet {
			docs = docs[:1]
		}
		options := options
		if !f.Rows {
			options.Fields = nil
		}
		out, err := write(f, options, docs...)
		_, limited := errors.AsType[*limit.Error](err)
		if _, refused := errors.AsType[*format.TermError](err); limited || refused && f == format.RDFXML {
			continue
		}
		var graph fixture.Graph
		if err == nil {
			graph, err = readBack(f, out)
		}
		if err != nil {
			t.Fatalf("%s of %q: %v\n%s", f.Name, page, err, out)
		}
		if first == nil {
			first = graph
		} else if graph != nil && graph.Difference(first) != "" {
			t.Fatalf("%s of %q: %s\n%s", f.Name, page, graph.Difference(first), out)
		}
	}
	if mode&3 == 1 && !hasOddTerms(doc) {
		if _, err := checkSnippet(doc); err != nil {
			t.Fatalf("the snippet of %q: %v", page, err)
		}
	}
}

func TestSoupInEveryFormat(t *testing.T) {
	for seed := range uint64(400) {
		checkEveryFormat(t, []byte("<body itemscope>"+fixture.Soup(fixture.Bytes(seed, 150))), uint8(seed))
	}
}

// FuzzEveryFormat checks that every writer's output can be read back.
func FuzzEveryFormat(f *testing.F) {
	for mode, page := range []string{
		`<base href=/b/><p lang=en itemscope itemtype=https://schema.org/Recipe itemid=#i itemref=x>` +
			`<a itemprop="url name" href="a b">&#27;"</a></p><time id=x itemprop=d datetime=2020></time>`,
		`<script type=application/ld+json>{"@context":["https://schema.org",` +
			`{"@language":"en","x":"http://x.example/"}],` +
			`"@id":"_:a","x:b":{"@list":[1.5,[true]]},"@reverse":{"c":{"@id":"_:a"}},"name":"<b>&amp;",}</script>`,
		`<script type=application/ld+json>//<![CDATA[` + "\n" +
			`{"@context":{"a":{"@id":"http://x.example/a","@type":"@id"}},` +
			`"a":"b","@graph":[{"@type":"T","v":{"@value":"1","@type":"@json"}}]};</script>`,
		`<meta property=og:image content=a><meta property=og:image:width content=1><meta name=DC.title content=t>` +
			`<img itemscope><img itemprop=image srcset="a 1x,b 2x">`,
		card + `<b itemprop="fn bday">2020-01-02T03:04Z</b><i itemprop=adr itemscope></i></div>` +
			event + properties("dtstart=2020-01-02T03:04+01:00|rrule=FREQ=DAILY;UNTIL=20200301"),
		`<p itemscope itemtype=https://schema.org/Product itemref=a><b itemprop=name>&lt;/script></b></p>` +
			`<p id=a itemprop=offers itemscope itemref=b><b itemprop=price>1.50</b></p>` +
			`<p id=b itemprop=itemOffered itemscope itemref=a>`,
	} {
		f.Add([]byte(page), uint8(mode))
		f.Add([]byte(page), uint8(1)) // tidy, so that the snippet is read back
	}
	f.Add([]byte(`<p itemscope itemtype="https://v.example/A b"><b itemprop=n>x`), uint8(1))
	f.Add(fixture.Bytes(1, 200), uint8(128))
	f.Fuzz(func(t *testing.T, page []byte, mode uint8) {
		if mode&128 != 0 {
			page = []byte(fixture.Soup(page))
		}
		checkEveryFormat(t, page, mode)
	})
}

func TestBlankNodesNeverCollide(t *testing.T) {
	label := regexp.MustCompile(`_:\w+`)
	a, b := fixture.Product("a"), fixture.Product("b")
	elsewhere := fixture.Must(itemgraph.Extract([]byte(a), itemgraph.Options{Address: "https://h.example/2"}))
	recaptured := extract(a)
	recaptured.Record.ID = "urn:2"
	seen := map[string]bool{}
	for _, doc := range []*item.Document{extract(a), extract(b), elsewhere, recaptured} {
		seen[label.FindString(fixture.Must(write(format.NTriples, format.Options{}, doc)))] = true
	}
	if len(seen) != 4 || !seen[label.FindString(text(format.NTriples, a))] {
		t.Errorf("the labels are %v", seen)
	}
}

func TestExponentialOutputIsRefused(t *testing.T) {
	doc := extract("<div itemscope>" + strings.Repeat(`<div itemprop="a b" itemscope>`, 60))
	for _, f := range format.All() {
		nests := f == format.JSON || f == format.JSONL || f == format.Tree
		if _, err := write(f, format.Options{}, doc); (err != nil) != nests {
			t.Errorf("%s gives %v", f.Name, err)
		}
	}
}

func TestTreeAndDOT(t *testing.T) {
	page := `<p itemscope itemref=a><b itemprop=n>&#27;[2J &#x202E; "\N" ` + strings.Repeat("x", 200) + `</b></p>
		<p id=a itemprop=to itemscope itemref=b></p><p id=b itemprop=to itemscope itemref=a></p>`
	tree := text(format.Tree, page)
	if !strings.Contains(tree, "├─ n: ␛[2J \uFFFD \"\\N\" xxx") ||
		!strings.Contains(tree, "x…\n└─ to: (no type)") {
		t.Errorf("got %s", tree)
	}
	dot := text(format.DOT, page)
	if strings.Count(dot, "style=dashed") != 2 || strings.Count(dot, " -> ") != 3 || !strings.Contains(dot, `\"\\N\"`) {
		t.Errorf("got %s", dot)
	}
}
