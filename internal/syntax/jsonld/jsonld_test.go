package jsonld_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

const address = "https://site.example/dir/page.html"

func script(block string) string { return `<script type="application/ld+json">` + block + `</script>` }

func extract(t testing.TB, page, base string) *item.Document {
	t.Helper()
	doc, err := itemgraph.Extract([]byte(page), itemgraph.Options{Address: base, Syntax: item.JSONLD})
	if err != nil {
		t.Fatalf("%v, in %.300q", err, page)
	}
	return doc
}

func graphOf(t testing.TB, doc *item.Document) fixture.Graph {
	t.Helper()
	var out strings.Builder
	if err := format.NTriples.Write(&out, doc, format.Options{}); err != nil {
		t.Fatal(err)
	}
	return fixture.Must(fixture.ParseGraph(out.String()))
}

func ourTriples(t testing.TB, block, base string) fixture.Graph {
	return graphOf(t, extract(t, script(block), base))
}

func TestDiagnostics(t *testing.T) {
	const start = `{"@context":"https://schema.org",`
	const object = start + `"name":"a"}`
	entities := strings.NewReplacer(`"`, "&quot;", "&", "&amp;").Replace
	quoted := strconv.Quote(object)
	for _, c := range []struct{ block, names, reports string }{
		{start + "\"name\":\"a\r\n\tb\"}", "a\n\tb", "1:78 repaired control-character \r"},
		{"<!--" + object + "-->", "a", "1:36 repaired wrapper <!--"},
		{object + ";", "a", "1:80 repaired semicolon ;"},
		{start + `"name":["a,]",],}`, "a,]", "1:82 repaired stray-comma ,"},
		{entities(object), "a", "1:37 repaired entities &quot;"},
		{entities(entities(object)), "a", "1:37 repaired entities &amp;"},
		{quoted, "a", "1:36 repaired quoted-block " + quoted},
		{strings.Trim(quoted, `"`), "a", "1:36 repaired quoted-block " + strings.Trim(quoted, `"`)},
		{strings.ReplaceAll(quoted, `\"`, `\u0022`), "a", "1:36 repaired quoted-block " +
			strings.ReplaceAll(quoted, `\"`, `\u0022`)},
		{"'" + object + "'", "a", "1:36 repaired stray-text '"},
		{object + object, "a a", "1:80 repaired several-values "},
		{" \n", "", "1:1 repaired empty-block "},
		{"<!-- -->", "", "1:1 repaired empty-block |1:36 repaired wrapper <!--"},
		{start + "\n" + `"name":"a "b" c"}`, `a "b" c`, `2:11 repaired unescaped-quote "b" c`},
		{start + `"sku":oops,"name":"a"}`, "a", "1:70 invalid unreadable-member sku"},
		{"{{ schema }}", "", "1:37 invalid not-json { schema }}"},
		{`"text"`, "", "1:36 invalid loose-value text"},
		{start + `"@type":["Thing",1],"name":"a"}`, "a", "1:86 invalid type-not-string 1"},
		{`{"@context":"https://c.example/","name":"a"}`, "a", "1:48 context unknown-context https://c.example/"},
		{`{"@context":{"name":5},"name":"a"}`, "a", "1:1 context invalid-context "},
		{`{"name":"a"}`, "a", "1:36 context missing-context "},
	} {
		doc := extract(t, script(c.block)+script(start+`"name":"next"}`), "")
		var names, reports []string
		for _, it := range doc.Items {
			names = append(names, it.Get("name").Text)
		}
		for _, d := range doc.Diagnostics {
			code := strings.TrimPrefix(string(d.Code), "jsonld-")
			reports = append(reports, fmt.Sprint(d.Span, " ", code, " ", d.Cause, " ", d.Subject))
		}
		if got := strings.Join(names, " "); got != strings.TrimSpace(c.names+" next") {
			t.Errorf("%q gives %q, want %q", c.block, got, c.names)
		}
		if got := strings.Join(reports, "|"); got != c.reports {
			t.Errorf("%q reports %q, want %q", c.block, got, c.reports)
		}
	}
}

func TestKeysAndValuesKeepTheirPlaces(t *testing.T) {
	for _, c := range []struct{ block, key, place string }{
		{`{"a":1,"b":77}`, `"b"`, "1:47"},
		{`{a:'it's', b:77,}`, "b", "1:49"},
		{"{&quot;a&quot;:&quot;\n\n&quot;,&quot;b&quot;:77,}", "&quot;b&quot;", "3:22"},
		{`"{\"a\":1,\"b\":77}"`, `\"b\"`, "1:52"},
	} {
		page := script(c.block)
		b := extract(t, page, "").Items[0].Properties[1]
		span := b.Values[0].Span
		if key := page[b.Span.Offset:b.Span.End]; key != c.key {
			t.Errorf("%s: the key is %q", c.block, key)
		}
		if page[span.Offset:span.End] != "77" || span.String() != c.place {
			t.Errorf("%s: got %q at %v", c.block, page[span.Offset:span.End], span)
		}
	}
}

func TestBlankLabelsBelongToTheirBlock(t *testing.T) {
	block := script(`{"@context":"https://schema.org","@id":"_:a","name":"x"}`)
	if g := graphOf(t, extract(t, block+block, "")); len(g) != 2 {
		t.Errorf("got %v", g)
	}
}

// FuzzJSONLD checks that valid JSON needs no repair, and positions lie in the page.
func FuzzJSONLD(f *testing.F) {
	for _, block := range []string{
		`{"@context":"https://schema.org","@graph":[{"@id":"#a","name":{"@value":"é","@language":"fr"}},
			{"about":{"@list":[1,2.5,{"@id":"#a"}]}}]}`,
		`<!-- {"@context":{"a":{"@reverse":"x:a"}},"a":{"b":[true,null,]},}; -->`,
		"//<![CDATA[\n{&quot;name&quot;:&quot;a\tb&quot;} /* c */ //]]>",
		`"{\"a\":\"\u00e9 \"b\" \\x41\",c:01}"`,
	} {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, block string) {
		page := script(block)
		doc, err := itemgraph.Extract([]byte(page), itemgraph.Options{Syntax: item.JSONLD, Encoding: "utf-8"})
		if _, refused := errors.AsType[*limit.Error](err); refused {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		checkSpan := func(s item.Span) {
			if s.Offset < 0 || s.Offset > s.End || int(s.End) > len(page) || s.Line < 1 || s.Column < 1 {
				t.Errorf("%#v is not in the page", s)
			}
		}
		isValid := json.Valid([]byte(block)) && !strings.Contains(block, "<") // a < can end the script early or late
		isContainer := strings.IndexAny(strings.TrimSpace(block), "{[") == 0
		for _, d := range doc.Diagnostics {
			checkSpan(d.Span)
			if isValid && isContainer && (d.Code == item.JSONLDRepaired || d.Cause == item.CauseUnreadableMember) {
				t.Errorf("valid JSON was repaired: %s", d.Message)
			}
		}
		for it := range doc.All() {
			checkSpan(it.Span)
			for _, p := range slices.Concat(it.Properties, it.Reverse) {
				for _, v := range p.Values {
					checkSpan(v.Span)
					if !utf8.ValidString(p.Name + v.Text) {
						t.Errorf("%q: %q is not UTF-8", p.Name, v.Text)
					}
				}
			}
		}
	})
}
