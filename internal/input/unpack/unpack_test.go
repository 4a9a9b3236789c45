package unpack

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

const html = "<p>é=1"

var zipped = string(fixture.Gzip(html))

// describe gives all of the result, or the error.
func describe(raw string, source Source) string {
	page, err := Bytes([]byte(raw), source, limit.Set{PageSize: 2000})
	if err != nil {
		return err.Error()
	}
	defer page.Release()
	words := fmt.Sprint(string(page.Bytes), " ", page.Address, " ", page.Encoding)
	if page.XHTML {
		words += " XHTML"
	}
	if page.Truncated {
		words += " truncated"
	}
	return strings.Join(strings.Fields(words), " ")
}

func TestCodingsAndLabels(t *testing.T) {
	for name, c := range map[string]struct {
		raw    string
		source Source
		want   string
	}{
		"coding none":         {html, Source{Codings: "none"}, html},
		"coding UTF-8":        {html, Source{Codings: "UTF-8"}, html},
		"gzip and unknown":    {zipped, Source{Codings: "gzip,UTF-8"}, html},
		"bytes after gzip":    {zipped + "\n<!-- 3 ms -->", Source{Codings: "gzip"}, html},
		"gzip with no header": {zipped, Source{}, html},
		"a gzip file, sent":   {string(fixture.Gzip(zipped)), Source{Codings: "gzip"}, html},
		"an empty body":       {"", Source{Codings: "gzip"}, ""},
		"not gzip":            {html, Source{Codings: "gzip"}, "cannot undo gzip compression: unexpected EOF"},
		"archived, undone":    {html, Source{Codings: "gzip", Chunked: true, Archived: true}, html},
		"cut":                 {zipped[:len(zipped)-4], Source{}, "cannot undo gzip compression: unexpected EOF"},
		"archived, cut":       {zipped[:len(zipped)-4], Source{Archived: true}, html + " truncated"},
		"chunks cut":          {"ff\r\n" + html, Source{Chunked: true, Archived: true}, html + " truncated"},
		"charset":             {html, Source{ContentType: "text/html;charset=gbk,text/html"}, html + " gbk"},
		"unknown charset":     {html, Source{ContentType: "text/html;charset=x"}, html},
		"chosen encoding":     {html, Source{ContentType: "text/html;charset=gbk", Encoding: "big5"}, html + " big5"},
		"XHTML by name":       {zipped, Source{Name: "a.XHT.gz"}, html + " XHTML"},
		"XHTML by type":       {html, Source{ContentType: "application/xhtml+xml"}, html + " XHTML"},
		"HTML by type":        {html, Source{Name: "faces.xhtml", ContentType: "text/html"}, html},
	} {
		if got := describe(c.raw, c.source); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryLayerIsLimited(t *testing.T) {
	large := strings.Repeat(html, 1000)
	once := string(fixture.Gzip(large))
	for _, raw := range []string{large, once, string(fixture.Gzip(once))} {
		_, err := Bytes([]byte(raw), Source{Codings: "gzip"}, limit.Set{PageSize: 2000})
		if _, ok := errors.AsType[*limit.Error](err); !ok {
			t.Errorf("got %v", err)
		}
	}
}

func message(fields, parameters string, parts ...string) string {
	text := fields + "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=B" + parameters + "\r\n\r\n"
	for _, part := range parts {
		text += "--B\r\n" + part + "\r\n"
	}
	return text + "--B--\r\n"
}

var (
	quoted = "Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n" +
		"Content-Location: https://a.example/100%\r\n\r\n<p>=C3=\r\n=A9=3D1"
	inBase64 = "Content-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: BASE64\r\nContent-ID: <root>\r\n" +
		"Content-Location: file:///C:/a.html\r\n\r\n" + base64.StdEncoding.EncodeToString([]byte(html))
	image = "Content-Type: image/png\r\n\r\nx"
)

func TestMHTML(t *testing.T) {
	whole := message("", "", image, quoted, inBase64)
	snapshot := message("Snapshot-Content-Location: https://b.example/\r\n", "", quoted)
	alternatives := "Content-Type: multipart/alternative; boundary=C\r\n\r\n" +
		"--C\r\n\r\nplain\r\n--C\r\n" + quoted + "\r\n--C--"
	for name, c := range map[string]struct{ raw, want string }{
		"first HTML part": {whole, html + " https://a.example/100%"},
		"saved again":     {"\uFEFF" + strings.ReplaceAll(whole, "\r", ""), html + " https://a.example/100%"},
		"compressed":      {string(fixture.Gzip(whole)), html + " https://a.example/100%"},
		"snapshot":        {snapshot, html + " https://b.example/"},
		"start":           {message("", `; start="<root>"`, quoted, inBase64), html + " https://c.example/ utf-8"},
		"one part":        {"MIME-Version: 1.0\r\n" + quoted, html + " https://a.example/100%"},
		"nested":          {message("", "", alternatives), html + " https://a.example/100%"},
		"no page":         {message("", "", image), "not HTML but a MIME message with no HTML part"},
		"cut":             {whole[:strings.Index(whole, "=3D")], "damaged MHTML: unexpected EOF"},
	} {
		if got := describe(c.raw, Source{Address: "https://c.example/"}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// FuzzBytes checks that no coding or MHTML file gives more than the size limit.
func FuzzBytes(f *testing.F) {
	f.Add([]byte(message("", "", image, quoted)), "", false)
	f.Add([]byte(message("", "", inBase64)), "none", false)
	f.Add([]byte(fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(zipped), zipped)), "gzip", true)
	f.Fuzz(func(t *testing.T, raw []byte, codings string, archived bool) {
		const most = 1 << 12
		source := Source{Codings: codings, Archived: archived, Chunked: archived}
		page, _ := Bytes(raw, source, limit.Set{PageSize: most})
		defer page.Release()
		if len(page.Bytes) > most {
			t.Errorf("got %d bytes", len(page.Bytes))
		}
	})
}
