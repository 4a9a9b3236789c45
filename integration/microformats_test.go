//go:build integration

package integration

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/item"
)

// TestMicroformatsEqualAnotherParsers compares the strict reading of the real pages with microformats-parser's.
func TestMicroformatsEqualAnotherParsers(t *testing.T) {
	t.Parallel()
	// The other parser is slow, so it is spared the pages that have nothing for us and no word like a root.
	likeRoot := regexp.MustCompile(`\b(h-[a-z]+|adr|geo|h(entry|feed|news|product|recipe|resume|review)|vcard|vevent)\b`)
	var lines strings.Builder
	pages := 0
	for _, page := range fixture.Pages(t) {
		options := itemgraph.Options{Address: page.URL, Syntax: item.Microformats, Strict: true}
		doc := fixture.Must(itemgraph.Extract(page.HTML, options))
		text := string(decode.Page(page.HTML, "").Bytes)
		if len(doc.Items) == 0 && !likeRoot.MatchString(classesOf(text)) {
			continue
		}
		pages++
		fixture.Must(0, json.NewEncoder(&lines).Encode(map[string]any{
			"name": page.Name,
			"url":  page.URL,
			"html": text,
			"ours": json.RawMessage(pagetest.Write(t, format.JSON, doc)),
		}))
	}
	sh := newShell(t)
	script := filepath.Join(fixture.Root(), "integration/scripts/microformats.js")
	t.Log(sh.run("node", script, sh.write("pages.jsonl", lines.String())))
	if pages == 0 {
		t.Error("no pages were compared")
	}
}

// classesOf returns what follows each "class=" in a page, to the end of its tag.
func classesOf(page string) string {
	var classes strings.Builder
	for _, after := range strings.Split(page, "class=")[1:] {
		rest, _, _ := strings.Cut(after, ">")
		classes.WriteString(rest + "\n")
	}
	return classes.String()
}
