package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

func call(handler http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	recorder := httptest.NewRecorder()
	for _, header := range headers {
		if name, value, ok := strings.Cut(header, ": "); ok {
			request.Header.Set(name, value)
		}
	}
	handler.ServeHTTP(recorder, request)
	return recorder
}

func form(parts ...string) (body, header string) {
	var out bytes.Buffer
	w := multipart.NewWriter(&out)
	for _, part := range parts {
		fixture.Must(io.WriteString(fixture.Must(w.CreateFormFile("upload", "page.html")), part))
	}
	w.Close()
	return out.String(), "Content-Type: " + w.FormDataContentType()
}

func TestRequests(t *testing.T) {
	handler := New(Options{Limits: limit.Set{PageSize: 4000, Depth: 50}})
	page := fixture.Product("Lamp")
	oneFile, oneHeader := form(page)
	twoFiles, twoHeader := form(page, page)
	const problem = "application/problem+json"
	for _, c := range []struct {
		target, body, header string
		status               int
		contentType, want    string
	}{
		{"/extract", page, "", 200, "application/json", `"name":["Lamp"]`},
		{"/extract", page, "Content-Type: application/x-www-form-urlencoded", 200, "application/json", "Lamp"},
		{
			"/extract", "page=%3Cp+itemscope%3E", "Content-Type: application/x-www-form-urlencoded",
			200, "application/json", "properties",
		},
		{"/extract", oneFile, oneHeader, 200, "application/json", "Lamp"},
		{"/extract", string(fixture.Gzip(page)), "Content-Encoding: gzip", 200, "application/json", "Lamp"},
		{
			"/extract", fixture.Product("\xEB\xE0\xEC"), "Content-Type: text/html; charset=windows-1251",
			200, "application/json", "лам",
		},
		{
			"/extract", page, "Accept: application/n-triples",
			200, "application/n-triples", `<https://schema.org/name> "Lamp" .`,
		},
		{
			"/extract", page, "Accept: application/json;q=0.2, text/turtle;q=0.9, */*;q=0.1",
			200, "text/turtle; charset=utf-8", "@prefix",
		},
		{"/extract", page, "Accept: application/json;q=0, */*", 200, "application/jsonl", `"page":"-"`},
		{
			"/extract?format=csv&type=Thing&fields=name,sku&base=https://h.example/", page, "Accept: text/turtle",
			200, "text/csv; charset=utf-8", "https://h.example/,Lamp,",
		},
		{"/lint?require=Product:name,sku", page, "", 200, "application/json", `"rule":"required"`},
		{"/lint?profile=google&format=report", page, "", 200, "application/json", `"feature":"product-snippet"`},
		{"/lint", `{"@context":"https://schema.org","@type":"html"}`, "", 200, "application/json", `"unknown-type"`},
		{"/lint?profile=bing", page, "", 400, problem, "google"},
		{
			"/lint?format=text", "<b itemprop=a>", "Accept: application/json",
			200, "text/plain; charset=utf-8", "-:1:1: error",
		},

		{"/extract", page, "Accept: image/png", 406, problem, "text/turtle"},
		{"/extract?formt=json", page, "", 400, problem, `did you mean \"format\"`},
		{"/extract?strict=maybe", page, "", 400, problem, "strict"},
		{"/extract?max-depth=9999", page, "", 400, problem, "unknown parameter"},
		{"/extract?registry=registry.json", page, "", 400, problem, "reads no files"},
		{"/extract?base=/relative", page, "", 400, problem, "absolute"},
		{"/lint?format=xml", page, "", 400, problem, "sarif"},
		{"/extract", twoFiles, twoHeader, 400, problem, "one whole part"},
		{"/extract", page, "Content-Encoding: gzip", 400, problem, "gzip"},
		{"/extract", page, "Content-Encoding: lzma", 415, problem, "lzma"},
		{"/extract", "%PDF-1.7", "", 415, problem, "not HTML"},
		{"/extract", strings.Repeat(page, 50), "", 413, problem, `"limit":"page size"`},
		{
			"/extract", string(fixture.Gzip(strings.Repeat(page, 50))), "Content-Encoding: gzip",
			413, problem, "page size",
		},
		{"/extract", strings.Repeat("<b itemscope>", 60), "", 422, problem, `"limit":"tree depth"`},
		{
			"/extract?loops=reject", `<p id=a itemprop=a itemscope itemref=b><p id=b itemprop=a itemscope itemref=a>`,
			"", 422, problem, "loop",
		},
		{"/extract?url=http://127.0.0.1:1/", "", "", 403, problem, "--allow-fetch"},
		{"/healthz", "", "", 405, problem, "GET"},
		{"/nowhere", "", "", 404, problem, "no such path"},
	} {
		r := call(handler, "POST", c.target, c.body, c.header)
		rightHeader := r.Header().Get("Content-Type") == c.contentType &&
			r.Header().Get("X-Content-Type-Options") == "nosniff"
		if r.Code != c.status || !rightHeader || !strings.Contains(r.Body.String(), c.want) {
			t.Errorf("%s with %q: got %d %s %s", c.target, c.header, r.Code, r.Header().Get("Content-Type"), r.Body)
		}
	}
	if free := handler.(*service).memory.free.Load(); free != 256<<20 {
		t.Errorf("%d bytes of the budget came back", free)
	}
}

func TestOperations(t *testing.T) {
	var log bytes.Buffer
	handler := New(Options{Log: slog.New(slog.NewJSONHandler(&log, nil))})
	call(handler, "POST", "/extract?base=https://private.example/&loops=reject", fixture.Product("private"))
	call(handler, "GET", "/private", "")
	for path, want := range map[string]string{
		"/healthz":      "ok",
		"/metrics":      `itemgraph_requests_total{path="/extract",status="200"} 1`,
		"/openapi.json": `"name": "max-messages"`,
		"/":             "<textarea",
	} {
		if r := call(handler, "GET", path, ""); r.Code != 200 || !strings.Contains(r.Body.String(), want) {
			t.Errorf("%s gives %d %s", path, r.Code, r.Body)
		}
	}
	first, _, _ := strings.Cut(log.String(), "\n")
	if !json.Valid([]byte(first)) || !strings.Contains(first, `"status":200`) ||
		strings.Contains(log.String(), "private") {
		t.Errorf("the log is %s", &log)
	}
}

func TestOverload(t *testing.T) {
	handler := New(Options{Workers: 1, Memory: 64 << 10, Timeout: 50 * time.Millisecond})
	busy := func(page string) bool {
		r := call(handler, "POST", "/extract", page)
		return r.Code == http.StatusServiceUnavailable && r.Header().Get("Retry-After") != ""
	}
	if !busy(fixture.Product(strings.Repeat("x", 100<<10))) {
		t.Error("a body past the budget was taken")
	}
	slots := handler.(*service).slots
	slots <- struct{}{}
	if !busy(fixture.Product("a")) {
		t.Error("a request did not give up waiting for a worker")
	}
	<-slots
}

func TestSlowBody(t *testing.T) {
	server := httptest.NewServer(New(Options{Timeout: 100 * time.Millisecond}))
	defer server.Close()
	connection := fixture.Must(net.Dial("tcp", server.Listener.Addr().String()))
	defer connection.Close()
	fmt.Fprint(connection, "POST /extract HTTP/1.1\r\nHost: h\r\nContent-Length: 100\r\n\r\n<p>")
	if reply, _ := io.ReadAll(connection); !bytes.HasPrefix(reply, []byte("HTTP/1.1 408")) {
		t.Errorf("got %s", reply)
	}
}

// These addresses are only arguments to a pure function. Nothing connects to them.
func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 93.184.215.14 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:1.1.1.1",
		false: "127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 " +
			"100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 " +
			":: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 " +
			"::ffff:10.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("isPublic(%s) is not %v", address, want)
			}
		}
	}
}

func TestFetch(t *testing.T) {
	var reached []string
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached = append(reached, r.URL.Path)
		w.Header().Set("Connection", "close")
		switch r.URL.Path {
		case "/old":
			http.Redirect(w, r, "/new/", http.StatusFound)
		case "/new/":
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, `<p itemscope><a itemprop=a href=b>`)
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	// allowing lets through only so many connections, all of them to the server above.
	allowing := func(connections int) http.Handler {
		handler := New(Options{AllowFetch: true})
		handler.(*service).client = newFetcher(func(netip.Addr) bool {
			connections--
			return connections >= 0
		}, "test")
		return handler
	}
	for _, c := range []struct {
		handler      http.Handler
		path         string
		status       int
		want, served string
	}{
		{New(Options{AllowFetch: true}), "/old", 403, "not public", "nothing"},
		{allowing(1), "/old", 403, "not public", "/old"},
		{allowing(2), "/old", 200, site.URL + "/new/b", "/old /new/"},
		{allowing(1), "/gone", 502, "404", "/gone"},
	} {
		reached = nil
		r := call(c.handler, "GET", "/extract?url="+site.URL+c.path, "")
		served := cmp.Or(strings.Join(reached, " "), "nothing")
		if r.Code != c.status || !strings.Contains(r.Body.String(), c.want) || served != c.served {
			t.Errorf("%s gives %d %s after serving %s", c.path, r.Code, r.Body, served)
		}
	}
	if transport := newFetcher(isPublic, "").Transport.(*http.Transport); transport.Proxy != nil {
		t.Error("the fetcher would use a proxy")
	}
}
