package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestAuditFromAHomePage(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, `<a href=/toast></a><a href=/gone></a><a href=/locked></a>`)
		case "/toast":
			w.Header().Set("X-Robots-Tag", "googlebot: noindex")
			fmt.Fprint(w, `<p itemscope itemtype=https://schema.org/Recipe><b itemprop=name>T</b><img itemprop=image src=t.jpg>`)
		case "/locked":
			w.WriteHeader(http.StatusForbidden)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	path := filepath.Join(t.TempDir(), "audit.html")
	audit := func(more ...string) string {
		execute(t, nil, append([]string{"lint", "--profile", "google", "--from", server.URL, "-o", path}, more...)...)
		return string(fixture.ReadFile(path))
	}
	whole := audit()
	for _, want := range []string{"2 pages checked", ">Recipe</a>", "X-Robots-Tag", "Broken links", "/gone<", "403", "/locked<"} {
		if !strings.Contains(whole, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	const caveat = `<p class="caveat">`
	if strings.Contains(whole, caveat) || !strings.Contains(audit("--max-pages", "1"), caveat) {
		t.Error("only a report that was cut short must say so")
	}
}

func TestPagesThatVanishAgainstABaseline(t *testing.T) {
	const recipe = `<p itemscope itemtype=https://schema.org/Recipe><b itemprop=name>T</b><img itemprop=image src=t.jpg>`
	var links atomic.Value
	var status atomic.Int64 // of /toast
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, links.Load())
		case "/toast":
			w.WriteHeader(int(status.Load()))
			fmt.Fprint(w, recipe)
		case "/soup":
			fmt.Fprint(w, recipe)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	t.Chdir(t.TempDir())
	expect := func(status int, says string, args ...string) {
		t.Helper()
		r := execute(t, nil, append([]string{"lint", "--baseline=base.json", "--report=a.html"}, args...)...)
		got := r.stdout + r.stderr + string(fixture.ReadFile("a.html"))
		hasFalseLoss := says == "" && (strings.Contains(got, "Lost") || strings.Contains(got, "missing"))
		if r.status != status || !strings.Contains(got, says) || hasFalseLoss {
			t.Errorf("%q: status %d, want %d and %q\n%s%s", args, r.status, status, says, r.stdout, r.stderr)
		}
	}
	site := "--from=" + server.URL
	links.Store(`<a href=/toast></a><a href=/soup></a>`)
	status.Store(http.StatusOK)
	expect(0, "", site, "--update-baseline")

	for _, code := range []int64{http.StatusNotFound, http.StatusGone} {
		status.Store(code)
		expect(1, "Lost: Recipe on 1 page, Recipe as the main thing on 1 page", site)
		expect(1, "<h3>Lost, since the page is gone: Recipe</h3>", site)
		expect(2, "[rich-result-lost]", server.URL+"/toast")
	}
	expect(0, "Broken links", site, "--rule=rich-result-lost=off,main-thing-lost=off")

	links.Store(`<a href=/toast></a>`)
	status.Store(http.StatusForbidden)
	expect(2, "", site) // the page that failed may link to the other
	status.Store(http.StatusOK)
	expect(0, "1 page of the baseline missing", site)
	expect(0, "In the baseline, but missing from this run", site)
	expect(1, "/soup:1:1: error", site, "--rule=rich-result-lost=error")
	expect(0, "", site, "--max-pages=1")
	expect(0, "", site, "--exclude=/toast")
	expect(0, "", server.URL+"/toast")

	status.Store(http.StatusGone)
	expect(0, "deleted pages removed: 2", site, "--update-baseline")
	expect(0, "", site)
}
