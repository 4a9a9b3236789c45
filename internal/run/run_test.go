package run

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, names ...string) *input.Inputs {
	client := &fetch.Client{Retries: 1, Gate: &gate.Gate{PerHost: 2}}
	return input.Open(t.Context(), names, input.Options{Client: client})
}

// extract runs the inputs on one worker. Any failure fails the test.
func extract(t *testing.T, inputs *input.Inputs) (outcomes []*Outcome[Extracted], jsonl string) {
	var out bytes.Buffer
	x := Extraction{Writer: format.JSONL.NewWriter(&out, format.Options{}), Workers: 1, NameInputs: true}
	x.Observe = func(o *Outcome[Extracted]) error {
		outcomes = append(outcomes, o)
		return o.Err
	}
	if err := errors.Join(x.Run(t.Context(), inputs), x.Writer.Close()); err != nil {
		t.Fatal(err)
	}
	return outcomes, out.String()
}

// The first host answers only once the second has served all its pages, which come after its own.
func TestASlowHostHoldsUpNoOther(t *testing.T) {
	const each = 100
	var served, waiting atomic.Int64
	fastIsDone := make(chan struct{})
	slow := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if n := waiting.Add(1); n > 2 {
			t.Errorf("%d requests at once", n)
		}
		<-fastIsDone
		waiting.Add(-1)
		fmt.Fprint(w, fixture.Product("slow"))
	})
	fast := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if served.Add(1) == each {
			close(fastIsDone)
		}
		fmt.Fprint(w, fixture.Product("fast"))
	})
	var names []string
	for _, host := range []string{slow, fast} {
		for i := range each {
			names = append(names, fmt.Sprint(host, "/", i))
		}
	}
	outcomes, _ := extract(t, open(t, names...))
	inOrder := func(o *Outcome[Extracted], name string) bool { return o.Result.Doc.Input == name }
	if !slices.EqualFunc(outcomes, names, inOrder) {
		t.Error("the results are not in the order of the inputs")
	}
}

func TestAnErrorEndsTheFetches(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/silent" {
			<-r.Context().Done()
		}
	})
	stop := errors.New("stop")
	work := func(*input.Page, []byte) (_, _ int, _ error) { return }
	err := Each(t.Context(), open(t, site, site+"/silent"), 1, work, func(*Outcome[int]) error { return stop })
	if err != stop {
		t.Errorf("got %v", err)
	}
}

func TestRepliesThatABrowserReads(t *testing.T) {
	page := fixture.Product("\xEB\xE0\xEC\xEF\xE0")
	const cyrillic = "text/html; charset=windows-1251"
	for _, c := range []struct {
		header http.Header
		body   string
	}{
		{http.Header{"Content-Encoding": {"none"}}, page},
		{http.Header{"Content-Encoding": {"UTF-8"}}, page},
		{http.Header{"Content-Encoding": {"gzip"}}, string(fixture.Gzip(page)) + "<!-- cached -->"},
		{http.Header{"Content-Type": {cyrillic, "text/html"}}, page},
		{http.Header{"Content-Type": {"text/html, " + cyrillic}}, page},
	} {
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", cyrillic)
			maps.Copy(w.Header(), c.header)
			fmt.Fprint(w, c.body)
		})
		if _, got := extract(t, open(t, site)); !strings.Contains(got, `["лампа"]`) {
			t.Errorf("%v gives %s", c.header, got)
		}
	}
}

func TestNothingIsLeftOfACutReply(t *testing.T) {
	var requests atomic.Int64
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		attempt := requests.Add(1)
		if attempt == 1 {
			w.Header().Set("Content-Length", "1000")
		}
		fmt.Fprint(w, fixture.Product(fmt.Sprint("attempt ", attempt)))
	})
	if _, got := extract(t, open(t, site)); !strings.Contains(got, "attempt 2") || strings.Contains(got, "attempt 1") {
		t.Errorf("got %s", got)
	}
}
