//go:build integration

package integration

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html/decode"
)

// TestMicroformatsEqualAnotherParsers compares the strict reading of the real pages with microformats-parser's.
func TestMicroformatsEqualAnotherParsers(t *testing.T) {
	t.Parallel()
	// The other parser is slow, so it is spared the pages that have nothing for us and no word like a root.
	likeRoot := regexp.MustCompile(
		`\b(h-[a-z]+|adr|geo|h(entry|feed|news|product|recipe|resume|review)|vcard|vevent)\b`,
	)
	sh := newShell(t)
	output := sh.run("itemgraph", "--syntax=microformats", "--strict", "--format=jsonl", realCrawl(t))
	results := json.NewDecoder(strings.NewReader(output))
	var lines strings.Builder
	pages := 0
	for _, page := range fixture.Pages(t) {
		var ours struct{ Items []json.RawMessage }
		fixture.Must(0, results.Decode(&ours))
		text := string(decode.Page(page.HTML, "").Bytes)
		if len(ours.Items) == 0 && !likeRoot.MatchString(classesOf(text)) {
			continue
		}
		pages++
		line := map[string]any{"name": page.Name, "url": page.URL, "html": text, "ours": ours.Items}
		fixture.Must(0, json.NewEncoder(&lines).Encode(line))
	}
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
