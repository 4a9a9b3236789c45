package batch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
)

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func numbered(url string, n int) (urls []string) {
	for i := range n {
		urls = append(urls, fmt.Sprintf("%s/%d.warc", url, i))
	}
	return urls
}

func TestARemoteArchiveIsDownloadedOnceUntilItChanges(t *testing.T) {
	for _, validator := range []string{"ETag", "Last-Modified"} {
		var version, downloads atomic.Int64
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			// Each version is older than the last, as after a restore.
			date := time.Unix(1e9-version.Load(), 0)
			etag := fmt.Sprintf(`"%d"`, version.Load())
			if validator == "ETag" {
				w.Header().Set("ETag", etag)
			}
			if r.Method == http.MethodGet && r.Header.Get("If-None-Match") != etag {
				downloads.Add(1)
			}
			http.ServeContent(w, r, "", date, strings.NewReader(crawl(fmt.Sprint("v", version.Load()), 2*sampleSize)))
		})
		output := t.TempDir()
		finish(t, newBatch(output, url+"/a.warc?X-Amz-Signature=secret1"), 1, 0)
		finish(t, newBatch(output, url+"/a.warc?X-Amz-Signature=secret2"), 1, 1)
		version.Add(1)
		finish(t, newBatch(output, url+"/a.warc"), 1, 0)
		wantProducts(t, snapshot(output), "v1")
		if downloads.Load() != 2 {
			t.Errorf("with %s there were %d downloads", validator, downloads.Load())
		}
	}
}

func TestAQueryMayChooseTheArchive(t *testing.T) {
	var requests atomic.Int64
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, crawl(r.FormValue("id"), 0))
	})
	output := t.TempDir()
	finish(t, newBatch(output, url+"/get?id=one&key=secret"), 1, 0)
	r := finish(t, newBatch(output, url+"/get?id=two", url+"/get?id=one&key=secret"), 2, 1)
	wantProducts(t, snapshot(output), "one", "two")
	if requests.Load() != 2 || len(r.Outputs) != 2 || strings.Contains(fmt.Sprint(snapshot(output), r), "secret") {
		t.Errorf("after %d requests: %v", requests.Load(), r.Outputs)
	}
}

func TestARateLimitIsWaitedOut(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch requests.Add(1) {
		case 1:
			w.WriteHeader(http.StatusForbidden)
		case 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			fmt.Fprint(w, crawl(r.URL.Path, 0))
		}
	})
	b := newBatch(t.TempDir(), numbered(url, 3)...)
	b.Source.Client.Gate = &gate.Gate{Patience: time.Minute}
	finish(t, b, 3, 0)
}

func TestAForbiddenArchiveHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/0.warc" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		fmt.Fprint(w, crawl(r.URL.Path, 0))
	})
	b := newBatch(t.TempDir(), numbered(url, 3)...)
	b.Workers = 1
	b.Source.Client.Gate = &gate.Gate{Patience: 2 * time.Second}
	if r := fixture.Must(b.Run(t.Context())); r.Finished != 2 || len(r.Failed) != 1 {
		t.Errorf("%d finished, and these failed: %v", r.Finished, r.Failed)
	}
}

func TestManyFailuresGiveFewMessages(t *testing.T) {
	t.Parallel()
	for status, cause := range map[int]string{http.StatusForbidden: "403", http.StatusNotFound: "404"} {
		var requests, messages atomic.Int64
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.WriteHeader(status)
		})
		b := newBatch(t.TempDir(), numbered(url, 300)...)
		b.Source.Client.Gate = &gate.Gate{Patience: time.Second}
		b.Log = func(string, error) { messages.Add(1) }
		r := fixture.Must(b.Run(t.Context()))
		if len(r.Failed) != 300 || !strings.Contains(r.CommonFailure, cause) || messages.Load() != manyFailures {
			t.Errorf("%d: %d messages, %d failed: %s", status, messages.Load(), len(r.Failed), r.CommonFailure)
		}
		if status == http.StatusForbidden && requests.Load() > 50 {
			t.Errorf("a host that refuses all got %d requests", requests.Load())
		}
	}
}

func TestARunStopsWhenItsOutputKeepsFailing(t *testing.T) {
	s3test.Use(t).Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		refuses := r.Method == http.MethodPut && !strings.HasSuffix(r.URL.Path, manifestName)
		if refuses {
			s3test.Refuse(w, http.StatusForbidden, "QuotaExceeded", "The bucket is full.")
		}
		return refuses
	})
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, crawl(r.URL.Path, 0)) })
	r := fixture.Must(newBatch("s3://bucket/out", numbered(url, 100)...).Run(t.Context()))
	if r.NotTried < 80 || !strings.Contains(r.CommonFailure, "QuotaExceeded") {
		t.Errorf("%d were not tried: %s", r.NotTried, r.CommonFailure)
	}
}

func TestABadStretchOfTheListDoesNotStopTheRest(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/gone") {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, crawl(r.URL.Path, 0))
	})
	b := newBatch(t.TempDir(), append(numbered(url+"/gone", 100), numbered(url, 20)...)...)
	if r := fixture.Must(b.Run(t.Context())); r.Finished != 20 || len(r.Failed) != 100 {
		t.Errorf("%d finished, %d failed", r.Finished, len(r.Failed))
	}
}

func TestABatchInS3(t *testing.T) {
	server := s3test.Use(t)
	server.Put("jan/data.warc", []byte(crawl("jan", 0)))
	server.Put("feb/data.warc", []byte(crawl("feb", 0)))
	run := func(already int) {
		b := newBatch("s3://bucket/out/", "s3://bucket/jan/data.warc", "s3://bucket/feb/data.warc")
		b.Source.Client.Gate = &gate.Gate{PerHost: 1}
		finish(t, b, 2, already)
	}
	run(0)
	run(2)
	server.Put("feb/data.warc", []byte(crawl("new", 0)))
	run(1)
	objects, _ := server.Objects()
	files := map[string]string{}
	for key, data := range objects {
		files[key] = string(data)
	}
	wantProducts(t, files, "jan", "new")
}
