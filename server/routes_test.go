package server

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
)

func TestRoutesUnderAPrefix(t *testing.T) {
	inner := New(Options{})
	outer := http.StripPrefix("/api", inner)
	for _, c := range []struct {
		method, path string
		status       int
		allow        string
	}{
		{"GET", "/api/", 200, ""},
		{"HEAD", "/api/healthz", 200, ""},
		{"GET", "/api/playground/style.css", 200, ""},
		{"GET", "/api/extract", 400, ""},
		{"PUT", "/api/extract", 405, "GET, HEAD, POST"},
		{"POST", "/api/", 405, "GET, HEAD"},
		{"GET", "/api/playground/items", 405, "POST"},
		{"GET", "/api", 404, ""},
		{"GET", "/api/playground", 404, ""},
		{"GET", "/api/extract/", 404, ""},
		{"GET", "/api//healthz", 404, ""},
		{"GET", "/api/playground/../healthz", 404, ""},
	} {
		r := call(outer, c.method, c.path, "")
		isProblem := r.Header().Get("Content-Type") == "application/problem+json"
		if r.Code != c.status || r.Header().Get("Allow") != c.allow || isProblem != (c.status != 200) {
			t.Errorf("%s %s gives %d %v", c.method, c.path, r.Code, r.Header())
		}
	}
	text := call(inner, "GET", "/metrics", "").Body.String()
	for _, want := range []string{`{path="other",status="404"} 5`, `{path="/",status="405"} 1`} {
		if !strings.Contains(text, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
}

func TestBrowsersGetJSON(t *testing.T) {
	const accept = "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
	for _, path := range []string{"/extract", "/lint"} {
		r := call(New(Options{}), "POST", path, fixture.Product("Lamp"), accept)
		if got := r.Header().Get("Content-Type"); got != "application/json" {
			t.Errorf("%s gives %s", path, got)
		}
	}
}

func TestEveryMetricHasAType(t *testing.T) {
	handler := New(Options{})
	call(handler, "POST", "/extract", fixture.Product("Lamp"))
	call(handler, "POST", "/lint", fixture.Product("Lamp"))
	types := map[string]string{}
	family := ""
	for line := range strings.Lines(call(handler, "GET", "/metrics", "").Body.String()) {
		switch words := strings.Fields(line); {
		case strings.HasPrefix(line, "# HELP itemgraph_") && len(words) < 4:
			t.Errorf("no help in %q", line)
		case strings.HasPrefix(line, "# TYPE "):
			family = words[2]
			if types[family] != "" {
				t.Errorf("%s has two types", family)
			}
			types[family] = words[3]
		case line[0] != '#' && (family == "" || !strings.HasPrefix(line, family)):
			t.Errorf("no type comes before %q", line)
		}
	}
	for name, want := range map[string]string{
		requestsMetric: "counter", receivedMetric: "counter", durationMetric: "histogram",
		busyMetric: "gauge", freeMetric: "gauge",
	} {
		if types[name] != want {
			t.Errorf("%s has the type %q", name, types[name])
		}
	}
}

func TestAPanicIsLoggedCountedAndAnswered(t *testing.T) {
	s := New(Options{Workers: 1}).(*service)
	run := func(context.Context, job.Input, io.Writer) ([]item.Diagnostic, error) { panic("a fault of ours") }
	plan := func(*http.Request, *options.Values) (*job.Job, error) { return &job.Job{Run: run}, nil }
	s.route(http.MethodPost, "/faulty", s.pageHandler(options.ExtractCommand, plan))
	var logged bytes.Buffer
	server := httptest.NewUnstartedServer(s)
	server.Config.ErrorLog = log.New(&logged, "", 0)
	server.Start()

	response := fixture.Must(server.Client().Post(server.URL+"/faulty", "text/html", strings.NewReader("<p>")))
	reply := fixture.Must(io.ReadAll(response.Body))
	response.Body.Close()
	server.Close() // waits for the connection, and so for the log
	if response.StatusCode != 500 || !bytes.Contains(reply, []byte(`"status":500`)) {
		t.Errorf("the reply is %d %s", response.StatusCode, reply)
	}
	if !strings.Contains(logged.String(), "a fault of ours") || !strings.Contains(logged.String(), "routes_test.go") {
		t.Errorf("the log lacks the panic or its stack: %s", &logged)
	}
	if !strings.Contains(call(s, "GET", "/metrics", "").Body.String(), `{path="/faulty",status="500"} 1`) {
		t.Error("the panic was not counted")
	}
	if len(s.slots) != 0 || s.memory.free.Load() != DefaultMemory {
		t.Error("the panic kept its worker or its memory")
	}
}
