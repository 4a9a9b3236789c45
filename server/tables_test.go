package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestTables(t *testing.T) {
	handler := New(Options{})
	page := fixture.Product("Lamp") + "<i>7</i>"
	own := "kind=" + url.QueryEscape(`extends = "product"
		column = [{name = "stock", type = "count", from = "css(i)"}]`)
	for _, c := range []struct {
		target, header string
		status         int
		want           string
	}{
		{"/extract?table=auto", "", 200, `"kind":"product","name":"Lamp"`},
		{"/extract?table=auto", "Accept: text/csv", 200, ",headline,"},
		{"/extract?table=auto&format=parquet", "", 200, "PAR1"},
		{"/extract?table=job,product", "", 200, `"kind":"product"`},
		{"/extract?table=product&table=job", "", 200, `"kind":"product"`},
		{"/extract?table=job,event", "", 200, `"kind":null`},
		{"/extract?table=auto&explain", "", 200, `"name":{"syntax":"microdata","path":"name"`},
		{"/extract?table=auto&explain", "Accept: text/plain", 200, "name in microdata at 1:"},
		{"/extract?table=auto&explain", "Accept: text/csv, application/json;q=0.5", 200, `"explain":`},
		{"/extract?type=Product&fields=name,stock=css(i,+u)", "", 200, `"stock":["7"]`},
		{"/extract?" + own, "", 200, `"stock":7`},
		{"/extract?table=article&" + own, "", 200, `"stock":7`},

		{"/extract?table=auto&explain&format=csv", "", 400, "no room"},
		{"/extract?table=auto,job", "", 400, "stand alone"},
		{"/extract?table=job,../examples/product.toml", "", 400, "unknown value"},
		{"/extract?kind=product", "", 400, "set table"},
		{"/extract?kind=" + url.QueryEscape(`extends = "../examples/product.toml"`), "", 400, "unknown kind"},
		{"/extract?kind=" + strings.Repeat("a.", 1000) + "a%3D1", "", 400, "dots and braces"},
		{"/extract?kind=" + strings.Repeat("a%3D{", 1000), "", 400, "dots and braces"},
		{"/lint?" + own, "", 400, "unknown parameter"},
	} {
		r := call(handler, "POST", c.target, page, c.header)
		if r.Code != c.status || !strings.Contains(r.Body.String(), c.want) {
			t.Errorf("%s with %q: got %d %.500s", c.target, c.header, r.Code, r.Body)
		}
	}
}

func TestAFetchedPageHasADate(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, fixture.Product("Lamp"))
	}))
	defer site.Close()
	s := New(Options{AllowFetch: true}).(*service)
	s.client = newFetcher(netip.Addr.IsLoopback, "test")
	const date = `\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`
	for query, want := range map[string]string{
		"table=auto":            `"date":"` + date + `","kind":"product"`,
		"table=auto&format=csv": `(?s)page,input,date,kind,.*,` + date + `,product,Lamp`,
		"fields=name":           `"date":"` + date + `","name":\["Lamp"\]}`,
		"format=jsonl":          `"date":"` + date + `","items"`,
		"format=json":           `^{"items"`,
	} {
		got := call(s, "GET", "/extract?"+query+"&url="+site.URL, "").Body.String()
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s gives %s", query, got)
		}
	}
}
