package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// A testCase is one line of a suite. testdata/cases/README.md describes the form.
type testCase struct {
	Name, Base, HTML, Page string
	Runs                   []answer
}

// An answer is what one run of a case must give.
type answer struct {
	Flags    []string
	Exit     int
	JSON     any
	NTriples *string
	Rows     []map[string]any
	MF2      []microformat
}

func TestOwnCases(t *testing.T) {
	paths := fixture.Must(filepath.Glob("testdata/cases/*.jsonl*"))
	if len(paths) == 0 {
		t.Fatal("there are no suites")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runSuite(t, path) })
	}
}

// publicSuites are those that are made of other people's pages.
var publicSuites = []string{"w3c", "examples", "pages", "more/rdfa", "more/microformats"}

func TestPublicCases(t *testing.T) {
	for _, suite := range publicSuites {
		t.Run(suite, func(t *testing.T) { runSuite(t, fixture.Path(t, "cases/"+suite+".jsonl.gz")) })
	}
}

func runSuite(t *testing.T, path string) {
	t.Parallel()
	for i, line := range slices.Collect(bytes.Lines(fixture.ReadFile(path))) {
		if testing.Short() && i%10 != 0 {
			continue
		}
		var c testCase
		fixture.Must(0, json.Unmarshal(line, &c))
		c.run(t)
	}
}

func (c *testCase) run(t *testing.T) {
	page := []byte(c.HTML)
	if c.Page != "" {
		page = fixture.Read(t, c.Page)
	}
	for _, want := range c.Runs {
		if at := slices.Index(want.Flags, "--registry"); at >= 0 {
			want.Flags[at+1] = fixture.Path(t, want.Flags[at+1])
		}
		got := execute(t, page, append([]string{"--base", c.Base}, want.Flags...)...)
		if problem := want.judge(got); problem != "" {
			t.Errorf("%s %v: %.600s", c.Name, want.Flags, problem)
		}
	}
}

func (want *answer) judge(got result) string {
	switch {
	case got.status != want.Exit:
		return fmt.Sprintf("exit status %d: %s", got.status, got.stderr)
	case want.NTriples != nil:
		wanted := fixture.Must(fixture.ParseGraph(*want.NTriples))
		return fixture.Must(fixture.ParseGraph(got.stdout)).Difference(wanted)
	case want.JSON != nil:
		var parsed any
		if json.Unmarshal([]byte(got.stdout), &parsed) != nil || !reflect.DeepEqual(parsed, want.JSON) {
			return "got " + got.stdout
		}
	case want.MF2 != nil:
		var page struct{ Items []microformat }
		if json.Unmarshal([]byte(got.stdout), &page) != nil || !slices.Equal(rootsOf(page.Items), rootsOf(want.MF2)) {
			return "got " + got.stdout
		}
	case want.Rows != nil:
		if !reflect.DeepEqual(want.namedColumns(got.stdout), want.Rows) {
			return "got " + got.stdout
		}
	}
	return ""
}

// namedColumns returns the rows of some JSON Lines, with only the columns that the answer names.
func (want *answer) namedColumns(lines string) []map[string]any {
	named := map[string]any{}
	for _, row := range want.Rows {
		maps.Copy(named, row)
	}
	rows := []map[string]any{}
	for line := range strings.Lines(lines) {
		var row map[string]any
		fixture.Must(0, json.Unmarshal([]byte(line), &row))
		maps.DeleteFunc(row, func(column string, _ any) bool {
			_, isNamed := named[column]
			return !isNamed
		})
		rows = append(rows, row)
	}
	return rows
}
