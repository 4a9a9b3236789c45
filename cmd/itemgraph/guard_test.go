package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/options"
)

func TestRerunOverOwnOutputInAnInputFolder(t *testing.T) {
	const page = `<p itemscope itemtype=https://schema.org/Product><b itemprop=name>Lamp</b></p><i itemprop=stray>`
	commands := map[string]options.Command{"extract": options.ExtractCommand, "lint": options.LintCommand}
	for command, rows := range commands {
		formats := fixture.Must(options.For(rows, options.CommandLine).Named("format")).Choices
		for _, format := range formats {
			names := []string{"out", "out.txt", "out.jsonl", "out.jsonl.gz"}
			if format == "snippet" {
				names = []string{"out.snippet", "out.txt"} // under other names its markup is read as a page
			}
			for _, name := range names {
				folder := t.TempDir()
				output := filepath.Join(folder, name)
				fixture.Must(0, os.WriteFile(filepath.Join(folder, "a.html"), []byte(page), 0o644))
				first := execute(t, nil, command, "-f", format, "-o", output, folder)
				want, err := os.ReadFile(output)
				if err != nil {
					continue // the format holds one page only
				}
				second := execute(t, nil, command, "-f", format, "-o", output, folder)
				got := fixture.Must(os.ReadFile(output))
				if second.status != first.status || string(got) != string(want) {
					t.Errorf("%s -f %s -o %s: the rerun gives status %d, %s%s",
						command, format, name, second.status, second.stderr, got)
				}
			}
		}
	}
}
