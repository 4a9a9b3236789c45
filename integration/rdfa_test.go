//go:build integration

package integration

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html/decode"
)

func TestRDFaIsTheStreamingParsers(t *testing.T) {
	t.Parallel()
	type decoded struct{ URL, Text string }
	pages := fixture.Pages(t)
	var texts []decoded
	for _, page := range pages {
		texts = append(texts, decoded{page.URL, string(decode.Page(page.HTML, "").Bytes)})
	}
	sh := newShell(t)
	input := sh.write("pages.json", string(fixture.Must(json.Marshal(texts))))
	output := sh.run("node", filepath.Join(fixture.Root(), "integration/scripts/rdfa.js"), input)
	answers := json.NewDecoder(strings.NewReader(output))
	compared := 0
	for _, page := range pages {
		var triples [][3]string
		fixture.Must(0, answers.Decode(&triples))
		theirs := fixture.Graph{}
		for _, triple := range triples {
			theirs.Add(triple[0], triple[1], triple[2])
		}
		file := sh.write("page.html", string(page.HTML))
		written := sh.run("itemgraph", "--syntax=rdfa", "--strict", "--format=ntriples", "--base", page.URL, file)
		ours := fixture.Must(fixture.ParseGraph(written))
		if difference := ours.Difference(theirs); difference != "" {
			t.Errorf("%s: %s", page.Name, difference)
		}
		compared += len(ours)
	}
	if compared == 0 {
		t.Error("no triples were compared")
	}
	t.Logf("compared %d triples on %d pages", compared, len(pages))
}
