package itemgraph_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

func TestResultOwnsItsData(t *testing.T) {
	text := cleanPage(`<meta property="og:title" content="t">`, "word")
	for _, tidy := range []bool{false, true} {
		page, options := []byte(text), itemgraph.Options{Syntax: item.AllSyntaxes, Tidy: tidy}
		doc := fixture.Must(itemgraph.Extract(page, options))
		before := pagetest.Brief(t, doc)
		clear(page)
		pagetest.Extract(t, cleanPage("", "other"), options)
		if after := pagetest.Brief(t, doc); after != before {
			t.Errorf("%s became %s", before, after)
		}
	}
}

func TestManyGoroutines(t *testing.T) {
	run := func(seed uint64) string {
		page := fixture.Soup(fixture.Bytes(seed, 300)) + cleanPage("", "x")
		doc, err := itemgraph.Extract([]byte(page), itemgraph.Options{Syntax: item.AllSyntaxes, Tidy: seed%2 == 0})
		var out strings.Builder
		if err == nil {
			err = format.NQuads.Write(&out, doc, format.Options{})
		}
		return fixture.Must(out.String(), err)
	}
	var want [200]string
	for seed := range want {
		want[seed] = run(uint64(seed))
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for seed := range want {
				if run(uint64(seed)) != want[seed] {
					t.Errorf("page %d gave another result", seed)
				}
			}
		})
	}
	group.Wait()
}

func TestLimits(t *testing.T) {
	const values = `<meta itemprop="a b c" content="0123456789">`
	for want, c := range map[limit.Kind]struct {
		page   string
		limits limit.Set
	}{
		limit.PageSize:   {values, limit.Set{PageSize: 20}},
		limit.Nodes:      {strings.Repeat(values, 10), limit.Set{Nodes: 10}},
		limit.Depth:      {strings.Repeat("<div>", 10), limit.Set{Depth: 10}},
		limit.Values:     {values, limit.Set{Values: 2}},
		limit.ResultSize: {values, limit.Set{ResultSize: 25}},
		limit.ItemDepth:  {strings.Repeat("<div itemprop=a itemscope>", 10), limit.Set{ItemDepth: 10}},
	} {
		page := "<div itemscope>" + c.page
		doc, err := itemgraph.Extract([]byte(page), itemgraph.Options{Limits: c.limits})
		var out bytes.Buffer
		if err == nil {
			err = format.JSON.Write(&out, doc, format.Options{Limits: c.limits})
		}
		e, ok := errors.AsType[*limit.Error](err)
		if !ok || e.Kind != want || out.Len() > 0 || !strings.Contains(e.Error(), "--max-") {
			t.Errorf("got %v and %d bytes, want the %v limit", err, out.Len(), want)
		}
		pagetest.Write(t, format.JSON, pagetest.Extract(t, page, itemgraph.Options{}))
	}
}

func TestContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := itemgraph.ExtractContext(ctx, []byte(fixture.Product("a")), itemgraph.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWithoutAddress(t *testing.T) {
	const page = `<p itemscope itemid=""><a itemprop=u href="../a b">x</a><a itemprop=u href="HTTP://H.example">x</a>`
	doc := pagetest.Extract(t, page, itemgraph.Options{Name: "site/a#1.html"})
	if got := pagetest.Brief(t, doc); got != "{{u:[../a b,http://h.example/]}}" {
		t.Errorf("got %s", got)
	}
	const subject = "<https://page.invalid/site/a%231.html> <https://page.invalid/site/a%231.html#u> "
	const want = subject + "<https://page.invalid/a%20b> .\n" + subject + "<HTTP://H.example> .\n"
	if got := pagetest.Write(t, format.NTriples, doc); got != want {
		t.Errorf("got %s", got)
	}
	doc = pagetest.Extract(t, `<base href="https://b.example/x/">`+page, itemgraph.Options{})
	if got := pagetest.Brief(t, doc); !strings.Contains(got, "https://b.example/a%20b") {
		t.Errorf("with a base element, got %s", got)
	}
}

func TestNodeGivesTheSameItems(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		options := itemgraph.Options{Address: page.URL, Syntax: item.Microdata}
		if !page.Microdata {
			options.Syntax = item.JSONLD
		}
		root := fixture.Must(html.ParseWithOptions(bytes.NewReader(page.HTML), html.ParseOptionEnableScripting(false)))
		doc := fixture.Must(itemgraph.ExtractNode(t.Context(), root, options))
		if pagetest.Brief(t, doc) != pagetest.Brief(t, pagetest.Extract(t, string(page.HTML), options)) {
			t.Errorf("%s differs", page.Name)
		}
	}
}

func TestNodeOfOneElement(t *testing.T) {
	const page = `<p itemscope><b itemprop=a title='"'>1&amp;amp;</b></p><p itemscope>`
	root := fixture.Must(html.Parse(strings.NewReader(page)))
	doc := fixture.Must(itemgraph.ExtractNode(t.Context(), root.FirstChild.LastChild.FirstChild, itemgraph.Options{}))
	if got := pagetest.Brief(t, doc); got != "{{a:[1&amp;]}}" || doc.Items[0].Span != (item.Span{}) {
		t.Errorf("got %s at %v", got, doc.Items[0].Span)
	}
}

func TestResponse(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/old":
			http.Redirect(w, r, "/new/", http.StatusFound)
		case "/new/":
			w.Header().Set("Content-Type", "text/html; charset=koi8-r")
			w.Write(encode("koi8-r", `<p itemscope><a itemprop=u href=a></a><b itemprop=n>лампа`))
		case "/image":
			w.Header().Set("Content-Type", "image/png")
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	for path, want := range map[string]string{
		"/old":   "{{u:[" + site.URL + "/new/a],n:[лампа]}}",
		"/image": "not HTML but image/png",
		"/gone":  "the server replied 404 Not Found",
	} {
		doc, err := itemgraph.ExtractResponse(t.Context(), fixture.Must(http.Get(site.URL+path)), itemgraph.Options{})
		if err != nil && err.Error() != want || err == nil && pagetest.Brief(t, doc) != want {
			t.Errorf("%s gives %v, want %s", path, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReaderStopsAtTheLimit(t *testing.T) {
	_, err := itemgraph.ExtractReader(t.Context(), endless{}, itemgraph.Options{Limits: limit.Set{PageSize: 1 << 16}})
	if _, ok := errors.AsType[*limit.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestInnerHTML(t *testing.T) {
	const page = `<div itemscope><div itemprop=a>1 &lt; <B title='"'>2<p>3</b><br><!--c--></div>`
	doc := pagetest.Extract(t, page, itemgraph.Options{InnerHTML: true})
	const want = `1 &lt; <b title="&quot;">2</b><p><b title="&quot;">3</b><br><!--c--></p>`
	if got := doc.Items[0].Get("a").HTML(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLibraryLinksNoHeavyDependency(t *testing.T) {
	dependencies := fixture.Must(exec.Command("go", "list", "-deps", ".").Output())
	found := regexp.MustCompile(`pflag|progressbar|parquet|aws|VictoriaMetrics`).Find(dependencies)
	if found != nil || !bytes.Contains(dependencies, []byte("internal/html")) {
		t.Errorf("the library links %s", found)
	}
}
