package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/server"
	"github.com/itemgraph/itemgraph/table"
)

func TestServiceGivesTheCommandsBytes(t *testing.T) {
	handler := server.New(server.Options{})
	formats := format.All()
	kinds := table.Names()
	for i, page := range fixture.Pages(t) {
		f := "format=" + formats[i%len(formats)].Name
		compareWithService(t, handler, page, "extract")
		compareWithService(t, handler, page, "extract", f)
		compareWithService(t, handler, page, "extract", f, "syntax=all", "tidy=true", "mapping=ordered")
		compareWithService(t, handler, page, "extract", "table="+kinds[i%len(kinds)])
		compareWithService(t, handler, page, "lint", "format=json")
	}
}

func compareWithService(t *testing.T, handler http.Handler, page fixture.Page, name string, options ...string) {
	args := []string{name, "--base", page.URL}
	for _, option := range options {
		args = append(args, "--"+option)
	}
	command := execute(t, page.HTML, args...)
	query := strings.Join(append(options, "base="+url.QueryEscape(page.URL)), "&")
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, httptest.NewRequest("POST", "/"+name+"?"+query, bytes.NewReader(page.HTML)))
	refusedByBoth := reply.Code == 422 && command.status == 1 && slices.Contains(options, "format=rdfxml")
	if reply.Body.String() != command.stdout && !refusedByBoth {
		t.Errorf("%s %v: the service gives %d %.200s", page.Name, args, reply.Code, reply.Body)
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
		want := execute(t, page.HTML, "--syntax=all", "--base", page.URL).stdout
		if !strings.HasSuffix(lines[i], want[1:]) {
			t.Errorf("%s differs", page.Name)
		}
	}
}
