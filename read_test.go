package itemgraph_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
)

func responseOf(status int, body string, header http.Header) *http.Response {
	return &http.Response{
		StatusCode: status,
		Header:     header,
		Body:       io.NopCloser(strings.NewReader(body)),
		Request:    httptest.NewRequest(http.MethodGet, "https://user:secret@a.example/page", nil),
	}
}

func TestResponseErrorsHavePublicTypes(t *testing.T) {
	_, err := itemgraph.ExtractResponse(t.Context(), responseOf(404, "<p>", nil), itemgraph.Options{})
	if status, ok := errors.AsType[*itemgraph.StatusError](err); !ok || status.Code != 404 {
		t.Errorf("got %v", err)
	}
	for contentType, want := range map[string]string{"image/png": "image/png", "text/xml": "a feed"} {
		response := responseOf(200, "<rss>", http.Header{"Content-Type": {contentType}})
		_, err := itemgraph.ExtractResponse(t.Context(), response, itemgraph.Options{})
		if other, ok := errors.AsType[*itemgraph.NotHTMLError](err); !ok || other.Found != want {
			t.Errorf("%s: got %v", contentType, err)
		}
	}
}

func TestResponsesAsBrowsersReadThem(t *testing.T) {
	page := string(encode("koi8-r", fixture.Product("лампа")))
	bodies := map[string]string{"none": page, "UTF-8": page, "gzip": string(fixture.Gzip(page)) + "\n0"}
	for coding, body := range bodies {
		header := http.Header{"Content-Type": {"text/html; charset=koi8-r", "text/html"}, "Content-Encoding": {coding}}
		doc, err := itemgraph.ExtractResponse(t.Context(), responseOf(200, body, header), itemgraph.Options{})
		if err != nil || doc.Items[0].Get("name").Text != "лампа" || doc.Address != "https://a.example/page" {
			t.Errorf("%s: got %+v, %v", coding, doc, err)
		}
	}
}

func TestXHTMLByTypeOrName(t *testing.T) {
	const page = `<html xmlns="http://www.w3.org/1999/xhtml"><script/><p itemscope=""/></html>`
	for contentType, want := range map[string]int{"application/xhtml+xml": 1, "text/html": 0} {
		response := responseOf(200, page, http.Header{"Content-Type": {contentType}})
		doc, err := itemgraph.ExtractResponse(t.Context(), response, itemgraph.Options{})
		if err != nil || len(doc.Items) != want {
			t.Errorf("%s: got %+v, %v", contentType, doc, err)
		}
	}
	doc, err := itemgraph.ExtractReader(t.Context(), strings.NewReader(page), itemgraph.Options{Name: "a.xhtml"})
	if err != nil || len(doc.Items) != 1 {
		t.Errorf("by name: got %+v, %v", doc, err)
	}
}

func TestReaderTakesMHTML(t *testing.T) {
	file := fixture.Must(os.Open("internal/input/testdata/saved.mhtml"))
	defer file.Close()
	doc, err := itemgraph.ExtractReader(t.Context(), file, itemgraph.Options{})
	if err != nil || doc.Address != "https://example.org/p" || len(doc.Items) != 1 {
		t.Errorf("got %+v, %v", doc, err)
	}
}
