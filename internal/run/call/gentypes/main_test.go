package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, want := range files() {
		if got, _ := os.ReadFile(filepath.Join(fixture.Root(), path)); string(got) != want {
			t.Errorf("%s is stale; run go generate ./internal/run/call", path)
		}
	}
}

func TestSpellings(t *testing.T) {
	all := pythonOptions() + pythonRows() + typeScript()
	for _, want := range []string{
		`BinaryFormat = Literal["parquet"]`,
		`"registry": [],`,
		"    max_page_size: int | str | None\n",
		"  maxPageSize?: number | string | null | undefined;\n",
		`    loops: Literal["prune", "keep", "reject"] | None`,
		"    from_: str | PathLike[str] | Sequence[",
		"    price: float | None\n",
		"    reviews: int | None\n",
		"  ingredients: string[] | null;\n",
		"export interface AutoListingRow extends PreviewRow {\n  kind: \"listing\";\n",
	} {
		if !strings.Contains(all, want) {
			t.Errorf("the types lack %q", want)
		}
	}
	for _, unwanted := range []string{"    format:", "    output:", "  registry?:"} {
		if strings.Contains(all, unwanted) {
			t.Errorf("the types have %q, which no caller may set", unwanted)
		}
	}
}
