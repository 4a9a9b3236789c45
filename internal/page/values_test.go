package page_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

// valueOf returns the property p of an item with this content.
func valueOf(t *testing.T, head, content string, options itemgraph.Options) item.Value {
	return pagetest.Extract(t, head+"<div itemscope>"+content, options).Items[0].Get("p")
}

func TestPriceAsAReaderTakesIt(t *testing.T) {
	for shown, want := range map[string]string{
		"19<sup>99</sup> €":           "19.99",
		"<b>1.299</b><sup>50</sup> €": "1299.50",
		"<s>30 €</s> 25 €":            "25",
		"<b>19.5</b><i>0</i>":         "19.50",
		"<b>€</b> <b>19</b>":          "19",
	} {
		page := pagetest.Scope("Offer", "<p itemprop=price>"+shown+"</p>")
		if got := pagetest.Extract(t, page, pagetest.Tidy()).Items[0].Get("price").Text; got != want {
			t.Errorf("%s is %s, want %s", shown, got, want)
		}
	}
}

func TestURLs(t *testing.T) {
	const address = "https://h.example/dir/page"
	for _, c := range []struct{ address, head, href, want string }{
		{address, "", "../a b", "https://h.example/a%20b"},
		{address, "<base href=/other/><base href=/second/>", "a", "https://h.example/other/a"},
		{address, "<base href=data:x>", "a", "https://h.example/dir/a"},
		{"", "", "../a", "../a"},
		{"", "<base href=/other/>", "a", "a"},
		{"", "<base href=https://b.example/>", "a", "https://b.example/a"},
	} {
		link := `<a itemprop=p href="` + c.href + `"></a>`
		if got := valueOf(t, c.head, link, itemgraph.Options{Address: c.address}).Text; got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestLanguage(t *testing.T) {
	for content, want := range map[string]string{
		"<b itemprop=p>x":                          "en-GB",
		"<p lang=de><b itemprop=p>x":               "de",
		"<p lang=de></p><b itemprop=p>x":           "en-GB",
		"<p lang=''><b itemprop=p>x":               "",
		"<p lang='{{ language }}'><b itemprop=p>x": "",
	} {
		if got := valueOf(t, "<html lang=en_GB>", content, itemgraph.Options{}).Lang; got != want {
			t.Errorf("%s is in %q, want %q", content, got, want)
		}
	}
}

func TestSpansAreInThePagesOwnBytes(t *testing.T) {
	const tag = "<b itemprop=p>"
	for encoding, text := range map[string]string{"utf-8": "éé", "windows-1252": "\xE9\xE9", "shift_jis": "\x82\xA0\x82\xA0"} {
		page := text + "\r\n<div itemscope>" + text + tag + "x"
		span := pagetest.Extract(t, page, itemgraph.Options{Encoding: encoding}).Items[0].Get("p").Span
		if int(span.Offset) != strings.Index(page, tag) || span.String() != "2:18" {
			t.Errorf("in %s the span is %+v", encoding, span)
		}
	}
}
