package fetch

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func serve(t *testing.T, handle func(attempt int, w http.ResponseWriter, r *http.Request)) string {
	var attempts atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(int(attempts.Add(1)), w, r) }))
	t.Cleanup(server.Close)
	return server.URL
}

func TestRetryAfter(t *testing.T) {
	var earliest atomic.Int64
	address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
		switch {
		case attempt == 1:
			earliest.Store(time.Now().Add(time.Second).UnixNano())
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case r.URL.Path == "/tomorrow":
			w.Header().Set("Retry-After", "86400")
			w.WriteHeader(http.StatusServiceUnavailable)
		case time.Now().UnixNano() < earliest.Load():
			w.WriteHeader(http.StatusTeapot)
		}
	})
	client := &Client{Retries: 2, Timeout: 900 * time.Millisecond} // the wait must not count against the time-out
	for _, c := range []struct {
		path string
		want int
	}{{"/", http.StatusOK}, {"/tomorrow", http.StatusServiceUnavailable}} {
		response := fixture.Must(client.Page(t.Context(), address+c.path))
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%s gives %s", c.path, response.Status)
		}
	}
}

func TestHeadersStayWithTheirHost(t *testing.T) {
	echo := func(_ int, w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.UserAgent(), r.Header["X-Key"]) }
	other := serve(t, echo)
	address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			echo(attempt, w, r)
		}
	})
	client := &Client{UserAgent: "agent", Header: http.Header{"X-Key": {"secret"}}}
	for to, want := range map[string]string{"/here": "agent[secret]", other: "agent[]"} {
		response := fixture.Must(client.Page(t.Context(), address+"?to="+to))
		if got := fixture.Must(io.ReadAll(response.Body)); string(got) != want {
			t.Errorf("%s got %s", to, got)
		}
		response.Body.Close()
	}
}

// A cutWriter drops the connection after some bytes.
type cutWriter struct {
	http.ResponseWriter
	left int
}

func (w *cutWriter) Write(p []byte) (int, error) {
	n, err := w.ResponseWriter.Write(p[:min(len(p), w.left)])
	if w.left -= n; n < len(p) {
		w.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	return n, err
}

func TestDownload(t *testing.T) {
	file := fixture.Bytes(1, 1<<20)
	for name, c := range map[string]struct {
		prepare func(attempt int, w *cutWriter, r *http.Request)
		want    string
	}{
		"cut often": {func(_ int, w *cutWriter, _ *http.Request) { w.left = 100_000 }, ""},
		"no ranges": {func(attempt int, w *cutWriter, r *http.Request) {
			w.left = attempt * 400_000
			r.Header.Del("Range")
		}, ""},
		"busy, then silent": {func(attempt int, w *cutWriter, r *http.Request) {
			if w.left = 600_000; attempt == 2 {
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(http.StatusServiceUnavailable)
			} else if attempt == 3 {
				<-r.Context().Done()
			}
		}, ""},
		"changed": {func(attempt int, w *cutWriter, _ *http.Request) {
			w.left = 100_000
			w.Header().Set("ETag", fmt.Sprintf(`"%d"`, attempt))
		}, "changed on the server"},
		"stuck": {func(attempt int, w *cutWriter, _ *http.Request) { w.left = 1000 * max(2-attempt, 0) }, "broke off at byte 1000"},
	} {
		address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
			cut := &cutWriter{ResponseWriter: w}
			c.prepare(attempt, cut, r)
			http.ServeContent(cut, r, "a.warc", time.Time{}, bytes.NewReader(file))
		})
		download := fixture.Must((&Client{Retries: 2, Timeout: 500 * time.Millisecond}).Open(t.Context(), address))
		got, err := io.ReadAll(download)
		if download.Close(); c.want == "" && (err != nil || !bytes.Equal(got, file)) || c.want != "" && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: %d bytes, then %v", name, len(got), err)
		}
	}
}

func TestRedact(t *testing.T) {
	for input, want := range map[string]string{"https://u:p@w@h.example/a@b": "https://h.example/a@b", "http://h.example?a@b": "http://h.example?a@b", "a@b": "a@b"} {
		if got := Redact(input); got != want {
			t.Errorf("%s gives %s", input, got)
		}
	}
}
