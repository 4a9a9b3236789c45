//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/limit"
)

// chromiumDepartures match the pages on which Chromium departs from the standard:
// in templates, in CDATA at an integration point, and in not reopening
// formatting elements for white space after the body.
var chromiumDepartures = regexp.MustCompile(`(?s)<template|<(svg|math).*<!\[CDATA|<(a|b|i|font|nobr)\b.*</(body|html)>`)

func TestTreeIsChromiums(t *testing.T) {
	t.Parallel()
	var pairs [][2]string
	var tree html.Tree
	for seed := range uint64(20_000) {
		// The doctype keeps Chromium from taking a shortcut meant for fragments.
		page := "<!DOCTYPE html>" + fixture.Soup(fixture.Bytes(seed, 12+int(seed%120)))
		if !chromiumDepartures.MatchString(page) {
			fixture.Must(0, tree.Parse([]byte(page), limit.Set{}))
			pairs = append(pairs, [2]string{page, tree.InnerHTML(tree.First(html.HTML), 1<<20)})
		}
	}
	differences := newBrowser(t).eval(fmt.Sprintf(`JSON.stringify(%s
		.map(([page, ours]) => [page, ours, new DOMParser().parseFromString(page, "text/html")])
		.map(([page, ours, theirs]) => [page, ours, theirs.documentElement.innerHTML])
		.filter(([, ours, theirs]) => ours !== theirs)
		.slice(0, 3))`, fixture.Must(json.Marshal(pairs))))
	if differences != "[]" || len(pairs) < 10_000 {
		t.Errorf("of %d pages, these differ: %s", len(pairs), differences)
	}
}
