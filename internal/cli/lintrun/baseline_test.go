package lintrun

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

func TestUpdateRemovesOnlyDeletedPages(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"ci/other.toml", "site/checked.html", "docs/unchecked.html"} {
		fixture.Must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		fixture.Must(0, os.WriteFile(path, nil, 0o644))
	}
	kept := []string{"-", "docs/unchecked.html", "https://h.example/a", "site/checked.html", "unbuilt/a.html"}
	deleted := []string{"site/gone.html", "site/gone/index.html", "docs/gone.html"}
	old := fixture.Must(readBaseline("ci/base.json", true))
	for _, page := range slices.Concat(kept, deleted) {
		old.note(page, new(lint.Report))
	}
	fixture.Must(old.update())

	b := fixture.Must(readBaseline("ci/base.json", false))
	b.note("site/checked.html", new(lint.Report))
	for _, page := range b.missing([]string{"site"}, func(string) bool { return false }) {
		b.absent[b.key(page)] = true
	}
	if summary := fixture.Must(b.update()); !strings.HasSuffix(summary, "deleted pages removed: 3") {
		t.Error(summary)
	}
	var file struct{ Pages map[string]any }
	fixture.Must(0, json.Unmarshal(fixture.ReadFile("ci/base.json"), &file))
	for _, page := range kept {
		if file.Pages[b.key(page)] == nil {
			t.Errorf("%s is not among %v", page, slices.Collect(maps.Keys(file.Pages)))
		}
	}
}
