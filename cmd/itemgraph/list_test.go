package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func saveFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	fixture.Must(0, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestAListKeepsItsColumns(t *testing.T) {
	w := newWeb(t, map[string]any{"shop.example/a": fixture.Product("Lamp"), "shop.example/b": fixture.Product("Desk")})
	table := "id,url,name\n007," + shop + "a,Mine\n8," + shop + "gone,\n9," + shop + "b,\n10," + shop + "a#top,Again\n" +
		"11,,\n12," + shop + "gone,\n"
	list := saveFile(t, "list.csv", table)
	before := time.Now().Truncate(time.Second)
	s := w.scan("--from", list, "--from", saveFile(t, "more.csv", "shelf;url;id\nB2;"+shop+"a;13"))
	for column, want := range map[string]string{
		"id":         "007 8! 9 10 11! 12! 13",
		"input_name": "Mine <nil>! <nil> Again <nil>! <nil>! <nil>",
		"name":       "Lamp <nil>! Desk Lamp <nil>! <nil>! Lamp",
		"shelf":      "<nil> <nil>! <nil> <nil> <nil>! <nil>! B2",
	} {
		if got := s.column(column); got != want {
			t.Errorf("%s is %s, want %s", column, got, want)
		}
	}
	if date, err := time.Parse(time.RFC3339, fmt.Sprint(s.rows[0]["date"])); err != nil || date.Before(before) {
		t.Errorf("the date is %v", s.rows[0]["date"])
	}
	const once = "shop.example/a shop.example/b shop.example/gone"
	w.wantRequests(once)

	r := w.execute(t, table, "--from=-", "--table=product", "--format=csv")
	if !strings.HasPrefix(r.stdout, "\uFEFFpage,input,date,id,input_name,name,") || strings.Count(r.stdout, ",Lamp,") != 2 {
		t.Errorf("a piped list gives\n%s", r.stdout)
	}
	w.wantRequests(once)
}

func TestOnlyARunWithDatesHasTheirColumn(t *testing.T) {
	page := saveFile(t, "a.html", fixture.Product("Lamp"))
	archive := saveFile(t, "a.warc", fixture.Response(shop, fixture.Product("Lamp")))
	for _, c := range []struct {
		args    []string
		hasDate bool
	}{
		{[]string{page}, false},
		{[]string{filepath.Dir(page)}, false},
		{[]string{"--from", saveFile(t, "list", page)}, false},
		{[]string{archive}, true},
		{[]string{page, filepath.Dir(archive)}, true},
		{[]string{"--from", saveFile(t, "list", page+"\n"+archive)}, true},
	} {
		r := execute(t, nil, append(c.args, "--table=product", "--format=csv")...)
		if strings.Contains(r.stdout, "page,input,date,") != c.hasDate || strings.Contains(r.stdout, "Z,Lamp") != c.hasDate {
			t.Errorf("%q gives\n%s", c.args, r.stdout)
		}
	}
}

func TestTheIndexOfACDXServer(t *testing.T) {
	w := newWeb(t, map[string]any{"*": fixture.Product("live")})
	first := fixture.Gzip(fixture.Response(shop+"1", fixture.Product("first")))
	second := fixture.Gzip(fixture.Response(shop+"2", fixture.Product("archived")))
	w.set("archive.example/crawl/a.warc.gz", string(first)+string(second))
	line := fmt.Sprintf(`{"urlkey": "example,shop)/2", "url": "%s2", "length": "%d", "offset": "%d", `+
		`"filename": "crawl/a.warc.gz"}`, shop, len(second), len(first))
	w.set("index.example/query?output=json", line)
	table := fmt.Sprintf("status,url,length,offset,filename\n200,%s2,%d,%d,crawl/a.warc.gz", shop, len(second), len(first))
	for _, index := range []string{
		saveFile(t, "index.csv", table), saveFile(t, "index.jsonl", line), "http://index.example/query?output=json",
	} {
		if s := w.scan("--from", index, "--prefix=http://archive.example/"); s.column("name") != "archived" {
			t.Errorf("%s gives %s%s", index, s.stdout, s.stderr)
		}
		if s := w.scan("--from", index); s.status != 1 || !strings.Contains(s.stderr, "an index needs --prefix") {
			t.Errorf("with no prefix, %s gives %s%s", index, s.stdout, s.stderr)
		}
	}
	if requests := w.takeRequests(); strings.Contains(requests, "shop.example") {
		t.Errorf("a live page was fetched: %s", requests)
	}
}

func TestAListAsPeopleTypeIt(t *testing.T) {
	w := newWeb(t, map[string]any{})
	site := newWitness(t)
	site.files["/lamp"] = fixture.Product("Lamp")
	bare := strings.TrimPrefix(site.url, "http://") + "/lamp"
	w.scan("--from", saveFile(t, "list", "#1 lamp\n"+bare)).want(0, bare,
		"list:2: with no scheme and no such file", "lines that start with #: 1")
	w.scan("--from", "shop.example").want(1, "shop.example!", "for a site, write https://shop.example")
	w.wantRequests("")
}

func TestAPrefixThatDoesNothingIsTold(t *testing.T) {
	w := newWeb(t, map[string]any{"*": fixture.Product("live")})
	const told = "--prefix did nothing"
	partOfIndex := saveFile(t, "index.csv", "status,url\n200,"+shop+"1")
	w.scan("--from", partOfIndex, "--prefix=http://archive.example/").want(0, "shop.example/1", told)
	if s := w.scan("--from", saveFile(t, "list", "1\nhttp://other.example/"), "--prefix", shop); s.status != 0 ||
		strings.Contains(s.stderr, told) {
		t.Errorf("a list with a path gives %s", s.stderr)
	}
}

func TestAFailedChecksumDiscreditsAListAndASitemap(t *testing.T) {
	w := newWeb(t, map[string]any{"*": linking()})
	for _, text := range []string{shop + "1\n", urlset(shop + "1")} {
		const trailer = 8 // of gzip, which starts with the checksum
		file := fixture.Gzip(text)
		file[len(file)-trailer]++
		if s := w.scan("--from", saveFile(t, "a.gz", string(file))); !strings.Contains(s.stderr, "cannot be trusted") {
			t.Errorf("%s gives %s", text, s.stderr)
		}
	}
}
