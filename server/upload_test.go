package server

import (
	"os"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestUploads(t *testing.T) {
	const (
		asJSON = "Content-Type: application/json"
		xhtml  = `<html xmlns="http://www.w3.org/1999/xhtml"><script/><p itemscope="" itemid="urn:a"/></html>`
		object = `{
			"url": "https://a.example/dir/",
			"html": "<meta charset=gbk><p itemscope><a itemprop=url href=caf\u00e9>"
		}`
	)
	mhtml := string(fixture.Must(os.ReadFile("../internal/input/testdata/saved.mhtml")))
	mhtmlForm, formHeader := form(mhtml)
	handler := New(Options{})
	for _, c := range []struct {
		query, body, header string
		status              int
		want                string
	}{
		{"", object, asJSON, 200, "https://a.example/dir/caf%C3%A9"},
		{"", object, "Content-Type: application/x-www-form-urlencoded", 200, "https://a.example/dir/caf"},
		{"", string(fixture.Gzip(object)), "Content-Encoding: gzip", 200, "https://a.example/dir/caf"},
		{"base=https://b.example/", object, asJSON, 200, "https://b.example/caf"},
		{"", `{"html": 1}`, asJSON, 400, "string"},
		{"", object + object, asJSON, 400, "not valid JSON"},
		{"", `{"page": "<p>"}`, asJSON, 415, "not HTML but JSON"},
		{"", "<urlset></urlset>", "", 415, "a sitemap"},
		{"", xhtml, "Content-Type: application/xhtml+xml", 200, "urn:a"},
		{"format=jsonl", mhtml, "", 200, `"page":"https://example.org/p"`},
		{"", mhtmlForm, formHeader, 200, "Café crème"},
	} {
		reply := call(handler, "POST", "/extract?"+c.query, c.body, c.header)
		if reply.Code != c.status || !strings.Contains(reply.Body.String(), c.want) {
			t.Errorf("%.40q with %s: got %d, %s", c.body, c.header, reply.Code, reply.Body)
		}
	}
}
