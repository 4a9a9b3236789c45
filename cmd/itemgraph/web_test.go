package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// A web is hosts with names, which exist only behind a loopback proxy.
type web struct {
	proxy
	t *testing.T

	mutex    sync.Mutex
	files    map[string]any // by host and target: a text or an http.HandlerFunc. "*" answers for the rest
	requests []string       // hosts and targets, each with its X-Key header
}

func newWeb(t *testing.T, files map[string]any) *web {
	t.Parallel()
	w := &web{t: t, files: files}
	w.proxy = newProxy(t, w)
	return w
}

func (w *web) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	name := r.Host + r.URL.RequestURI()
	w.mutex.Lock()
	w.requests = append(w.requests, name+r.Header.Get("X-Key"))
	file, found := w.files[name]
	if !found && !strings.HasSuffix(name, ".txt") && !strings.HasSuffix(name, ".xml") {
		file = w.files["*"]
	}
	w.mutex.Unlock()
	switch file := file.(type) {
	case string:
		io.WriteString(reply, file)
	case http.HandlerFunc:
		file(reply, r)
	default:
		http.NotFound(reply, r)
	}
}

func (w *web) set(name string, file any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.files[name] = file
}

// takeRequests returns the requests since the last call, sorted.
func (w *web) takeRequests() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	sorted := slices.Sorted(slices.Values(w.requests))
	w.requests = nil
	return strings.Join(sorted, " ")
}

func (w *web) wantRequests(want string) {
	w.t.Helper()
	if got := w.takeRequests(); got != want {
		w.t.Errorf("the requests were\n%s\nwant\n%s", got, want)
	}
}

// A scan is a run with --table product.
type scan struct {
	result
	t    *testing.T
	rows []map[string]any
}

func (w *web) scan(args ...string) scan {
	w.t.Helper()
	s := scan{t: w.t, result: w.execute(w.t, "", append([]string{"--table=product", "--retries=0"}, args...)...)}
	for line := range strings.Lines(s.stdout) {
		var row map[string]any
		fixture.Must(0, json.Unmarshal([]byte(line), &row))
		s.rows = append(s.rows, row)
	}
	return s
}

// column returns a cell of each row, without any scheme. That of a row with an error ends in "!".
func (s scan) column(name string) string {
	var cells []string
	for _, row := range s.rows {
		cell := strings.TrimPrefix(fmt.Sprint(row[name]), "http://")
		if row["error"] != nil {
			cell += "!"
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ")
}

// want checks the exit status, the page of each row, and parts of standard error.
func (s scan) want(status int, pages string, messages ...string) {
	s.t.Helper()
	lacks := func(message string) bool { return !strings.Contains(s.stderr, message) }
	if got := s.column("page"); s.status != status || got != pages || slices.ContainsFunc(messages, lacks) {
		s.t.Errorf("got status %d and %s\n%swant status %d and %s\n%q", s.status, got, s.stderr, status, pages, messages)
	}
}

func linking(targets ...string) string {
	page := "<!doctype html>"
	for _, target := range targets {
		page += fmt.Sprintf("<a href=%q></a>", target)
	}
	return page
}

func urlset(urls ...string) string {
	return "<urlset><url><loc>" + strings.Join(urls, "</loc></url><url><loc>") + "</loc></url></urlset>"
}

func sitemapIndex(urls ...string) string {
	return strings.NewReplacer("urlset>", "sitemapindex>", "url>", "sitemap>").Replace(urlset(urls...))
}

func movedTo(target string) http.HandlerFunc {
	return http.RedirectHandler(target, http.StatusMovedPermanently).ServeHTTP
}

func failing(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func withHeader(name, value, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(name, value)
		io.WriteString(w, body)
	}
}
