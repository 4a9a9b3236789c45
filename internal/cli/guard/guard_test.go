package guard

import (
	"os"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func write(name, content string) { fixture.Must(0, os.WriteFile(name, []byte(content), 0o644)) }

func TestWhatMayBeReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	page := fixture.Product("Lamp")
	const dumped = `{"url":"https://h.example/","html":"<p itemscope>"}` + "\n"
	archive := fixture.Response("https://h.example/", page)
	for _, c := range []struct{ name, content, refusal string }{
		{"a.html", page, "a page"},
		{"A.HTM", "Text first, <b>then a tag</b>", "a page"},
		{"late.html", strings.Repeat("word ", 2000) + page, "a page"},
		{"marked.html", "\uFEFF" + page, "a page"},
		{"wide.html", "\xFF\xFE<\x00p\x00>\x00", "a page"},
		{"a.html.gz", string(fixture.Gzip(page)), "a page"},
		{"item.php", page, "a page"},
		{"misnamed.json", "<!DOCTYPE html>" + page, "a page"},
		{"a.mhtml", "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n", "a page"},
		{"a.warc", archive, "an archive"},
		{"damaged.warc", "\x00\x00" + archive, "an archive"},
		{"a.warc.gz.open", string(fixture.Gzip(archive)), "an archive"},
		{"pages", "PK\x03\x04", "an archive"},
		{"crawl.jsonl", `{"url":"https://h.example/gone"}` + "\n" + dumped, "a file of pages"},
		{"crawl.jsonl.gz", string(fixture.Gzip(dumped)), "a file of pages"},

		{"empty.html", "", ""},
		{"report.html", "a.html:1:1: error: a fault [rule]\n 1 | <b itemprop=a>\n", ""},
		{"report.json", `[{"page":"a.html","message":"<html><body itemscope>"}]`, ""},
		{"items.jsonl", `{"page":"a.html","items":[]}` + "\n", ""},
		{"items.nt", `<https://my-site.example/> <https://h.example/p> "<body>" .` + "\n", ""},
		{"notes.txt", "old", ""},
	} {
		write(c.name, c.content)
		_, err := New(nil, Output{Flag: "output", Path: c.name})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s gives %v", c.name, err)
		}
	}
}

func TestASnippetReplacesOnlyASnippetThatIsNotRead(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Must(0, os.Mkdir("site", 0o755))
	fixture.Must(0, os.Mkdir("other", 0o755))
	const snippet = "<!-- a.html -->\n<script type=\"application/ld+json\">\n{}\n</script>\n"
	write("site/page.html", snippet+fixture.Product("Lamp"))
	write("site/snippet.html", snippet)
	if _, err := New(nil, Output{Path: "site/page.html", Snippet: true}); err == nil {
		t.Error("a snippet may replace a page")
	}
	g := fixture.Must(New(nil, Output{Path: "site/snippet.html", Snippet: true}))
	if err := g.Input("other"); err != nil {
		t.Error(err)
	}
	if g.Input(".") == nil {
		t.Error("a snippet may replace a page of an input folder")
	}
	if os.Symlink("../site/snippet.html", "other/link.html") == nil && g.Input("other") == nil {
		t.Error("a snippet may replace what a link in an input folder leads to")
	}
}

func TestALateRefusalIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	write("out.json", "{}")
	g := fixture.Must(New(nil, Output{Flag: "output", Path: "out.json"}))
	for _, harmless := range []string{".", "missing", "https://h.example/out.json", "-"} {
		if err := g.Input(harmless); err != nil || g.Err() != nil {
			t.Errorf("%s gives %v", harmless, err)
		}
	}
	refusal := g.Input("./out.json")
	if refusal == nil || g.Input("missing") != nil || g.Err() != refusal {
		t.Errorf("the refusal is %v, and then %v", refusal, g.Err())
	}
}
