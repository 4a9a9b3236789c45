package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// columnsOf returns the header of a CSV file, the members of a line of JSON or the schema of a Parquet file.
func columnsOf(path string) string {
	content := string(fixture.Must(os.ReadFile(path)))
	first, _, _ := strings.Cut(content, "\n")
	switch filepath.Ext(path) {
	case ".parquet":
		return fixture.Must(parquet.OpenFile(strings.NewReader(content), int64(len(content)))).Schema().String()
	case ".jsonl":
		var row map[string]any
		fixture.Must(0, json.Unmarshal([]byte(first), &row))
		return strings.Join(slices.Sorted(maps.Keys(row)), ",")
	}
	return first
}

// The release e0fc0b6 made these folders of done.warc. They still lack left.warc.
func TestHalfDoneBatchesResumeWithTheirColumns(t *testing.T) {
	stored := t.TempDir()
	fixture.Must(0, os.CopyFS(stored, os.DirFS("testdata/stored/v2/tables")))
	t.Chdir(stored)
	fixture.Must(0, os.Rename("done.warc", "renamed.warc"))
	for folder, flags := range map[string]string{
		"product-csv":     "-f csv --table product",
		"product-parquet": "-f parquet --table product",
		"product-jsonl":   "--table product",
		"colors-csv":      "-f csv --table colors.toml",
		"notes-csv":       "-f csv --table notes.toml",
		"fields-csv":      "-f csv --type Product --fields name,offers.price",
		"values-csv":      "-f csv --syntax all",
	} {
		r := execute(t, nil, strings.Fields("batch --report - -o "+folder+" "+flags+" renamed.warc left.warc")...)
		var report struct {
			AlreadyFinished int `json:"already_finished"`
			Outputs         map[string]string
		}
		if err := json.Unmarshal([]byte(r.stdout), &report); err != nil || r.status != 0 || report.AlreadyFinished != 1 {
			t.Fatalf("%s gives %+v", folder, r)
		}
		before := filepath.Join(folder, report.Outputs["renamed.warc"])
		after := filepath.Join(folder, report.Outputs["left.warc"])
		if columnsOf(after) != columnsOf(before) {
			t.Errorf("%s began with\n%s\nand goes on with\n%s", folder, columnsOf(before), columnsOf(after))
		}
		if filepath.Ext(after) != ".csv" {
			continue
		}
		if got := string(fixture.Must(os.ReadFile(after))); got != string(fixture.Must(os.ReadFile("expected/"+folder))) {
			t.Errorf("%s holds %s", after, got)
		}
	}
}
