package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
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
