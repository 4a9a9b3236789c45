package main

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/server"
)

// An answer is what one run of a case must give.
type answer struct {
	Flags    []string
	Exit     int
	JSON     any
	NTriples *string
	Rows     []map[string]any
}

func TestCases(t *testing.T) {
	for _, suite := range fixture.Glob(t, "cases", "*.jsonl.gz") {
		t.Run(filepath.Base(suite), func(t *testing.T) {
			t.Parallel()
			for i, line := range slices.Collect(strings.Lines(string(fixture.Read(t, suite)))) {
				if testing.Short() && i%10 != 0 {
					continue
				}
				var c struct {
					Name, Base, HTML, Page string
					Runs                   []answer
				}
				fixture.Must(0, json.Unmarshal([]byte(line), &c))
				page := []byte(c.HTML)
				if c.Page != "" {
					page = fixture.Read(t, c.Page)
				}
				for _, want := range c.Runs {
					if at := slices.Index(want.Flags, "--registry"); at >= 0 {
						want.Flags[at+1] = fixture.Path(t, want.Flags[at+1])
					}
					if problem := want.judge(execute(t, page, append([]string{"--base", c.Base}, want.Flags...)...)); problem != "" {
						t.Errorf("%s %v: %.600s", c.Name, want.Flags, problem)
					}
				}
			}
		})
	}
}

func (want *answer) judge(got result) string {
	switch {
	case got.status != want.Exit:
		return fmt.Sprintf("exit status %d: %s", got.status, got.stderr)
	case want.NTriples != nil:
		return fixture.Must(fixture.ParseGraph(got.stdout)).Difference(fixture.Must(fixture.ParseGraph(*want.NTriples)))
	case want.JSON != nil:
		var parsed any
		if json.Unmarshal([]byte(got.stdout), &parsed) != nil || !reflect.DeepEqual(parsed, want.JSON) {
			return "got " + got.stdout
		}
	case want.Rows != nil:
		rows := []map[string]any{}
		for line := range strings.Lines(got.stdout) {
			var row map[string]any
			fixture.Must(0, json.Unmarshal([]byte(line), &row))
			delete(row, "page")
			rows = append(rows, row)
		}
		if !reflect.DeepEqual(rows, want.Rows) {
			return "got " + got.stdout
		}
	}
	return ""
}

func TestServiceGivesTheCommandsBytes(t *testing.T) {
	handler, formats := server.New(server.Options{}), format.All()
	for i, page := range fixture.Pages(t) {
		f := formats[i%len(formats)].Name
		for _, c := range [][]string{{"extract"}, {"extract", "format=" + f}, {"extract", "format=" + f, "syntax=all", "tidy=true", "mapping=ordered"}, {"lint", "format=json"}} {
			args, query := []string{c[0], "--base", page.URL}, append(c[1:], "base="+url.QueryEscape(page.URL))
			for _, option := range c[1:] {
				args = append(args, "--"+option)
			}
			command, reply := execute(t, page.HTML, args...), httptest.NewRecorder()
			handler.ServeHTTP(reply, httptest.NewRequest("POST", "/"+c[0]+"?"+strings.Join(query, "&"), strings.NewReader(string(page.HTML))))
			if refusedByBoth := reply.Code == 422 && f == "rdfxml" && command.status == 1; reply.Body.String() != command.stdout && !refusedByBoth {
				t.Errorf("%s %v: the service gives %d %.200s", page.Name, c, reply.Code, reply.Body)
			}
		}
	}
}

func TestArchiveGivesTheItemsOfItsPages(t *testing.T) {
	pages := fixture.Pages(t)
	var archive []byte
	for _, page := range pages {
		archive = append(archive, fixture.Response(page.URL, string(page.HTML))...)
	}
	lines := slices.Collect(strings.Lines(execute(t, archive, "--syntax=all", "--jobs=3").stdout))
	if len(lines) != len(pages) {
		t.Fatalf("%d pages gave %d lines", len(pages), len(lines))
	}
	for i, page := range pages {
		if want := execute(t, page.HTML, "--syntax=all", "--base", page.URL).stdout; !strings.HasSuffix(lines[i], want[1:]) {
			t.Errorf("%s differs", page.Name)
		}
	}
}
