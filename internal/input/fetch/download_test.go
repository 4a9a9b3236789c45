package fetch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A cutWriter drops the connection after some bytes.
type cutWriter struct {
	http.ResponseWriter
	left int
}

func (w *cutWriter) Write(p []byte) (int, error) {
	n, err := w.ResponseWriter.Write(p[:min(len(p), w.left)])
	w.left -= n
	if n < len(p) {
		w.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	return n, err
}

// serveFile serves a file with ranges, after prepare has had its way with each request.
func serveFile(t *testing.T, file []byte, prepare func(attempt int, w *cutWriter, r *http.Request)) string {
	return serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
		cut := &cutWriter{ResponseWriter: w, left: len(file)}
		prepare(attempt, cut, r)
		http.ServeContent(cut, r, "a.warc", time.Time{}, bytes.NewReader(file))
	})
}

func TestDownload(t *testing.T) {
	t.Parallel()
	file := fixture.Bytes(1, 1<<20)
	for name, c := range map[string]struct {
		prepare func(attempt int, w *cutWriter, r *http.Request)
		wantErr string
	}{
		"cut often": {func(_ int, w *cutWriter, _ *http.Request) { w.left = 100_000 }, ""},
		"no ranges": {func(attempt int, w *cutWriter, r *http.Request) {
			w.left = attempt * 400_000
			r.Header.Del("Range")
		}, ""},
		"busy, then silent": {func(attempt int, w *cutWriter, r *http.Request) {
			w.left = 600_000
			switch attempt {
			case 2:
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(http.StatusServiceUnavailable)
			case 3:
				<-r.Context().Done()
			}
		}, ""},
		"changed": {func(attempt int, w *cutWriter, _ *http.Request) {
			w.left = 100_000
			w.Header().Set("ETag", fmt.Sprintf(`"%d"`, attempt))
		}, "changed on the server"},
		"stuck": {func(attempt int, w *cutWriter, _ *http.Request) {
			w.left = 1000 * max(2-attempt, 0)
		}, "broke off at byte 1000"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// With one turn, a download that kept it while it reconnects would wait for ever.
			client := &Client{Retries: 2, Timeout: time.Second, Gate: &gate.Gate{PerHost: 1}}
			download := fixture.Must(client.Open(t.Context(), serveFile(t, file, c.prepare)))
			defer download.Close()
			got, err := io.ReadAll(download)
			whole := err == nil && bytes.Equal(got, file)
			if whole != (c.wantErr == "") || !strings.Contains(fmt.Sprint(err), c.wantErr) {
				t.Errorf("%d bytes, then %v", len(got), err)
			}
		})
	}
}

func TestRange(t *testing.T) {
	t.Parallel()
	file := fixture.Bytes(1, 1000)
	plain := func(int, *cutWriter, *http.Request) {}
	noRanges := func(_ int, _ *cutWriter, r *http.Request) { r.Header.Del("Range") }
	otherRange := func(_ int, _ *cutWriter, r *http.Request) { r.Header.Set("Range", "bytes=0-") }
	cutOnce := func(attempt int, w *cutWriter, _ *http.Request) { w.left = attempt * 60 }
	for name, c := range map[string]struct {
		prepare        func(attempt int, w *cutWriter, r *http.Request)
		offset, length int64
		want           error
	}{
		"middle":        {plain, 200, 100, nil},
		"cut":           {cutOnce, 200, 100, nil},
		"over the end":  {plain, 950, 100, ErrPastEnd},
		"after the end": {plain, 2000, 100, ErrPastEnd},
		"ignored":       {noRanges, 200, 100, nil},
		"ignored, past": {noRanges, 2000, 100, ErrPastEnd},
		"ignored, far":  {noRanges, maxPassedOver + 1, 100, errNoRanges},
		"whole":         {noRanges, 0, 1000, nil},
		"another":       {otherRange, 200, 100, errOtherRange},
	} {
		var got bytes.Buffer
		request := Request{URL: serveFile(t, file, c.prepare)}
		err := (&Client{Retries: 1}).Range(t.Context(), request, c.offset, c.length, &got)
		if !errors.Is(err, c.want) || err == nil && !bytes.Equal(got.Bytes(), file[c.offset:][:c.length]) {
			t.Errorf("%s: %d bytes, then %v", name, got.Len(), err)
		}
	}
}
