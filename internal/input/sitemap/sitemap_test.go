package sitemap

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// describe gives each entry's URL, with a > before that of a sitemap, and then any error.
func describe(text io.Reader) string {
	var parts []string
	for entry, err := range Entries(text, "") {
		switch {
		case err != nil:
			parts = append(parts, "error: "+err.Error())
		case entry.Sitemap:
			parts = append(parts, ">"+entry.URL)
		default:
			parts = append(parts, entry.URL)
		}
	}
	return strings.Join(parts, "|")
}

var samples = map[string]string{
	"\n<?xml version='1.0'?><!-- c --><urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>" +
		"<url><loc>\n a?x=1&amp;y=2 </loc><lastmod>2020</lastmod></url>" +
		"<url><loc><![CDATA[b]]></loc></url></urlset>": "a?x=1&y=2|b",

	"<urlset><url><loc>a?x=1&copy=2&z</loc></url></urlset>":                                       "a?x=1&copy=2&z",
	"<s:urlset xmlns:s='s'><s:url><s:loc>a</s:loc></s:url></s:urlset>":                            "a",
	"<urlset><url><i:image><i:loc>p</i:loc></i:image><i:loc>q</i:loc><loc>a</loc></url></urlset>": "a",
	"<urlset><url><lastmod/></url><url><loc/></url><url><loc>a</loc></url></urlset>":              "||a",
	"<?xml version='1.0' encoding='ISO-8859-1'?><urlset><url><loc>\xE9</loc></url></urlset>":      "é",
	"<?xml version='1.0' encoding='UTF-16'?><urlset><url><loc>é</loc></url></urlset>":             "é",
	"<sitemapindex><sitemap><loc>a</loc></sitemap></sitemapindex>":                                ">a",
	"<rss><channel><link>home</link><item><link>a</link></item></channel></rss>":                  "a",
	"<feed><link href='home'/><entry><link rel='edit' href='e'/><link href='a'/></entry></feed>":  "a",

	"<feed xml:base='http://a/b/'><entry xml:base='c/'><link href='d'/></entry><entry><link href='e'/></entry>" +
		"</feed>": "http://a/b/c/d|http://a/b/e",
	"<rss><item><guid>http://a/1</guid><link>http://a/2</link></item><item><guid>http://a/3</guid></item>" +
		"<item><guid isPermaLink='false'>http://a/4</guid></item></rss>": "http://a/2|http://a/3|",
	"<r:RDF xmlns:r='r' xmlns='s'><item><link>http://a/</link></item></r:RDF>":                                  "http://a/",
	"<urlset><url><t>\x0B\x00&#11;&#x1F;\xE9\uFFFF</t><loc>a&#38;b</loc></url><url><loc>c</loc></url></urlset>": "a&b|c",
	"<?xml version='1.0' encoding='latin1'?><urlset><url><t>\x0B</t><loc>\xE9</loc></url></urlset>":             "é",
	" \n": "error: the sitemap is an empty file",

	"<urlset/>":                  "",
	"https://a/1\r\nhttps://a/2": "https://a/1|https://a/2",
	"<!doctype html><html>":      `error: not a sitemap: its root element is "html"`,
	"<!-- -->":                   "error: not a sitemap: it has no element",

	"<urlset><url><loc>a</loc></url><url><loc>cut": "a|error: XML syntax error on line 1: unexpected EOF",
	"<urlset>" + strings.Repeat("<a>", 40):         "error: line 1: elements are nested more than 32 deep",
}

func TestEntries(t *testing.T) {
	for text, want := range samples {
		if got := describe(strings.NewReader(text)); got != want {
			t.Errorf("%s\ngives %s\n want %s", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	many := strings.Repeat("https://a/\n", MaxEntries)
	if got := describe(strings.NewReader(many)); strings.Contains(got, "error") {
		t.Error("a full sitemap is refused")
	}
	got := describe(strings.NewReader(many + "https://b/"))
	if !strings.HasSuffix(got, "a/|error: "+ErrTooMany.Error()) {
		t.Errorf("one entry more ends in %s", got[len(got)-80:])
	}
	large := "https://a/\n" + strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", MaxSize/1024)
	if got := describe(strings.NewReader(large)); got != fmt.Sprint("https://a/|error: ", ErrTooLarge) {
		t.Errorf("a large sitemap gives %s", got)
	}
}

// FuzzEntries checks that reading any sitemap ends, with at most one error.
func FuzzEntries(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		failed := false
		for entry, err := range Entries(strings.NewReader(text), "https://a.example/feeds/all") {
			if failed || err == nil && entry.Line < 1 {
				t.Fatalf("%+v after an error, or on no line", entry)
			}
			failed = err != nil
		}
	})
}
