package itemgraph_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

func cleanPage(head, word string) string {
	return "<!DOCTYPE html>\n<html><head>" + head + "</head><body>\n" +
		`<div itemscope="" itemtype="https://schema.org/Thing">` + "\n" +
		word + ` <span itemprop="name">` + word + "\n" + word + `</span>` +
		`<link itemprop="url" href="/` + word + `">` + "\n" +
		pagetest.Script(`{"@context": "https://schema.org", "description": "`+word+`", "name": "x"}`) +
		"</div></body></html>"
}

func encode(label, text string) []byte {
	return fixture.Must(fixture.Must(htmlindex.Get(label)).NewEncoder().Bytes([]byte(text)))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	declare := func(label string) string { return `<meta charset="` + label + `">` }
	late := "<!--" + strings.Repeat("x", 2000) + "-->"
	const pragma = `<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">`
	several := declare("nonsense") + declare("gbk") + declare("koi8-r")
	same := func(s string) string { return s }
	replace := func(pattern, with string) func(string) string {
		return func(s string) string { return regexp.MustCompile(pattern).ReplaceAllString(s, with) }
	}
	for _, c := range []struct {
		name, encoding, head, word string
		change                     func(string) string
	}{
		{"UTF-8", "utf-8", "", "café😀", same},
		{"UTF-8, declared", "utf-8", declare("utf-8"), "café", same},
		{"UTF-8, wrongly declared", "utf-8", declare("iso-8859-1"), "café", same},
		{"UTF-8 with a BOM", "utf-8", declare("gbk"), "café", replace("^", "\uFEFF")},
		{"UTF-16LE", "utf-16le", declare("utf-8"), "café😀", replace("^", "\uFEFF")},
		{"UTF-16BE", "utf-16be", "", "日本", replace("^", "\uFEFF")},
		{"windows-1252", "windows-1252", "", "café€", same},
		{"windows-1251", "windows-1251", declare("windows-1251"), "лампа", same},
		{"Shift_JIS", "shift_jis", pragma, "表示ソ", same},
		{"GBK", "gbk", declare("gb2312"), "台灯", same},
		{"ISO-2022-JP", "iso-2022-jp", declare("iso-2022-jp"), "日本", same},
		{"a late declaration", "windows-1251", late + declare("windows-1251"), "лампа", same},
		{"a late declaration in the first of two", "gbk", late + several, "台灯", same},
		{"CRLF", "utf-8", "", "café", replace("\n", "\r\n")},
		{"CR", "utf-8", "", "café", replace("\n", "\r")},
		{"upper case", "utf-8", "", "café", func(s string) string {
			return regexp.MustCompile(`</?\w+| \w+=`).ReplaceAllStringFunc(s, strings.ToUpper)
		}},
		{"no quotes", "utf-8", "", "café", replace(`="([^"]+)"`, "=$1")},
		{"XHTML", "utf-8", "", "café", func(s string) string {
			return strings.NewReplacer(
				"<!DOCTYPE", `<?xml version="1.0"?><!DOCTYPE`,
				"<html>", `<html xmlns="http://www.w3.org/1999/xhtml">`,
				`café">`, `café" />`,
			).Replace(s)
		}},
		{"a fragment", "utf-8", "", "café", replace(`<!DOCTYPE html>|</?(html|head|body)>`, "")},
	} {
		t.Run(c.name, func(t *testing.T) {
			options := itemgraph.Options{Address: address, Syntax: item.AllSyntaxes}
			clean := pagetest.Extract(t, cleanPage("", c.word), options)
			file := encode(c.encoding, c.change(cleanPage(c.head, c.word)))
			doc := pagetest.Extract(t, string(file), options)
			got := pagetest.Brief(t, doc)
			if want := pagetest.Brief(t, clean); got != want || !strings.Contains(got, c.word+`\n`+c.word) {
				t.Fatalf("got %s, want %s", got, want)
			}
			name, inJSON := doc.Items[0].Get("name").Span, doc.Items[1].Get("name").Span
			if want := fmt.Sprintf("4:%d", len([]rune(c.word))+2); name.String() != want {
				t.Errorf("name is at %v, want %s", name, want)
			}
			const toKanji = "\x1b$B" // ISO-2022-JP's switch, which has no width
			tag := bytes.TrimSuffix(file[name.Offset:name.End], []byte(toKanji))
			unquoted := func(tag []byte) []byte { return bytes.ReplaceAll(tag, []byte(`"`), nil) }
			if !bytes.EqualFold(unquoted(tag), unquoted(encode(c.encoding, `<span itemprop="name">`))) {
				t.Errorf("name's span is %q", file[name.Offset:name.End])
			}
			if got := file[inJSON.Offset:inJSON.End]; !bytes.Equal(got, encode(c.encoding, `"x"`)) {
				t.Errorf("the JSON-LD name's span is %q", got)
			}
		})
	}
}

func TestEncodingOption(t *testing.T) {
	page := string(encode("koi8-r", cleanPage(`<meta charset="gbk">`, "лампа")))
	doc := pagetest.Extract(t, page, itemgraph.Options{Encoding: "KOI8-R"})
	if got := pagetest.Brief(t, doc); !strings.Contains(got, "лампа") {
		t.Errorf("got %s", got)
	}
	if _, err := itemgraph.Extract(nil, itemgraph.Options{Encoding: "utf-9"}); err == nil {
		t.Error("an unknown encoding passed")
	}
}

func TestLastCharacterCutShort(t *testing.T) {
	doc := pagetest.Extract(t, "<p itemscope><b itemprop=a>é日"[:31], itemgraph.Options{})
	if got := pagetest.Brief(t, doc); got != "{{a:[é\uFFFD]}}" {
		t.Errorf("got %s", got)
	}
}

func TestPositionsInAnyOrder(t *testing.T) {
	// Foster parenting and long lines make the search go backwards, and across strides.
	filler := strings.Repeat("é", 5000)
	page := "<div itemscope><table><tr><td>\r\n" + filler + "<b itemprop=a>1</b>\r\n</td></tr>\n" +
		filler + "<i itemprop=b>2</i></table>"
	it := pagetest.Extract(t, page, itemgraph.Options{}).Items[0]
	if got := fmt.Sprint(it.Properties[0].Name, it.Get("a").Span, it.Get("b").Span); got != "b2:5001 4:5001" {
		t.Errorf("got %s", got)
	}
}
