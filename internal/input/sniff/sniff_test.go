package sniff

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

const declaration = `<?xml version="1.0"?>` + "\n"

func utf16(text string) string {
	return "\xFF\xFE" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestContentType(t *testing.T) {
	for header, want := range map[string]string{
		"":                                        " ",
		"html":                                    " ",
		"TEXT/HTML; Charset=GBK":                  "text/html GBK",
		`text/html;bad;x="a,b;";charset="gbk"`:    "text/html gbk",
		"text/html charset=gbk":                   "text/html gbk",
		"text/html, text/html":                    "text/html ",
		"text/plain;charset=gbk, text/html":       "text/html ",
		"text/html;charset=gbk, text/html":        "text/html gbk",
		"text/html;charset=a,text/html;charset=b": "text/html b",
		"text/html;charset=gbk, x/x, text/html":   "text/html ",
		"text/html;charset=gbk, */*, nonsense,":   "text/html gbk",
	} {
		if mediaType, charset := ContentType(header); mediaType+" "+charset != want {
			t.Errorf("%q: got %q and %q, want %q", header, mediaType, charset, want)
		}
	}
}

var pages = []string{
	"", " \n", "<p>x", "Warning: x\n<html>", "<my-card></my-card>", `{"debug":1}<html></html>`,
	"{{> head}}<p>x</p>\n{{x}}",
	"<a href=x>", "<svg><text>x</text></svg>", `<svg xmlns="x"></svg><body>`, declaration + `<svg itemscope=""/>`,
	declaration + `<h:html xmlns:h="http://www.w3.org/1999/xhtml">`, declaration + "<div/>", "<o:p> a b",
	strings.Repeat("\x00", 100) + "<html>", utf16("<p>x"),
}

var notPages = map[string]string{
	declaration + "<!-- x --><urlset>":        "a sitemap",
	utf16(declaration + "<sitemapindex>"):     "a sitemap",
	`<rss><![CDATA[<p itemscope>]]></rss>`:    "a feed",
	`<feed xmlns="x">`:                        "a feed",
	`<rdf:RDF>`:                               "RDF/XML",
	declaration + `<!DOCTYPE svg><svg/>`:      "an SVG image",
	declaration + `<ListBucketResult>`:        `XML with the root element "ListBucketResult"`,
	"# x\n@prefix a: <b> . a:b a:c \"<p>\" .": "RDF (Turtle",
	`<urn:a> <urn:b> "<p>" .`:                 "RDF (Turtle",
	`_:a <https://a.example/b> "c" .`:         "RDF (Turtle",
	"\xFF\xFE\x00\x00<\x00\x00\x00":           "UTF-32",
	"\x00\x00\x00<":                           "UTF-32",
	"<\x00p\x00>\x00":                         "binary data; if it is UTF-16",
	"%PDF-1.7 <a>":                            "binary data (application/pdf)",
	"\xFD7zXZ\x00":                            "data compressed with xz",
	`{"a":"<p>"}` + "\n" + `{"a":"<b`:         "JSON",
	"[1, 2]":                                  "JSON",
	"if a < b, see <https://a.example/>":      "text with no tags",
	"WARC/1.1\r\n":                            "a web archive",
	"PK\x03\x04":                              "a zip file",
	string(fixture.Bytes(1, 1000)):            "binary data",
}

func TestCheck(t *testing.T) {
	for _, page := range pages {
		if err := Check([]byte(page), ""); err != nil {
			t.Errorf("%q: %v", page, err)
		}
	}
	for data, want := range notPages {
		if err := Check([]byte(data), ""); err == nil || !strings.HasPrefix(err.Error(), "not HTML but "+want) {
			t.Errorf("%.60q: got %v, want %s", data, err, want)
		}
	}
	if err := Check([]byte("<\x00p\x00>\x00"), "utf-16le"); err != nil {
		t.Error(err)
	}
}

func TestRealPagesPass(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		if err := Check(page.HTML, ""); err != nil || !IsPage("about", page.HTML) {
			t.Errorf("%s: got %v, and a page when unlabelled: %v", page.Name, err, IsPage("about", page.HTML))
		}
	}
}

func TestUnlabelled(t *testing.T) {
	far := strings.Repeat(" \n", StartLength)
	for _, c := range []struct {
		name, data string
		want       bool
	}{
		{"about", far + "<!--" + far + "--><main>", true},
		{"about", utf16("<html>"), true},
		{"item.php?image=a.png", "Notice: undefined index" + far + "<body>", true},
		{"v1.2", "<link rel=x>", true},
		{"page.xml", declaration + "<html>", true},
		{"saved", "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n", true},
		{"README.md", "<p align=center>", false},
		{"app.js", `write("<html>")`, false},
		{"api", `{"body":"<html>"}`, false},
		{"LICENSE", "See <https://a.example/> and <name of author>", false},
		{"feed.php", declaration + "<rss>", false},
		{"index.php", "<?php echo 1;", false},
		{"empty", "", false},
	} {
		start := []byte(c.data[:min(len(c.data), StartLength)])
		if got := MayBePage(c.name, start) && IsPage(c.name, []byte(c.data)); got != c.want {
			t.Errorf("%s, %.40q: got %v", c.name, c.data, got)
		}
	}
}

// FuzzSniff checks that any bytes and any Content-Type can be judged.
func FuzzSniff(f *testing.F) {
	for data := range notPages {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		_ = Check([]byte(data), "") // it must only not panic
		ByStart([]byte(data))
		if IsPage("about", []byte(data)) && !MayBePage("about", []byte(data)) {
			t.Error("a page is ruled out")
		}
		if mediaType, _ := ContentType(data); mediaType != "" && !strings.Contains(mediaType, "/") {
			t.Errorf("got the type %q", mediaType)
		}
	})
}
