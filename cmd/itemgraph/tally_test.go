package main

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestSummaryCountsTruncatedPages(t *testing.T) {
	whole := fixture.Response("https://h.example/", fixture.Product("Lamp"))
	truncated := strings.Replace(whole, "\r\n", "\r\nWARC-Truncated: length\r\n", 1)
	for _, command := range []string{"extract", "lint"} {
		r := execute(t, []byte(whole+truncated), command)
		if !strings.Contains(r.stderr, "pages read: 2 (1 truncated by the crawler)\n") {
			t.Errorf("%s says %s", command, r.stderr)
		}
	}
}

func TestNothingIsSaidOfACleanPage(t *testing.T) {
	if r := execute(t, []byte(fixture.Product("Lamp"))); r.status != 0 || r.stderr != "" {
		t.Errorf("got status %d and %s", r.status, r.stderr)
	}
}
