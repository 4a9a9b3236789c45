package cache

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// A server answers in memory, so that a test can set the clock.
type server struct {
	handler  http.HandlerFunc
	requests int
}

func (s *server) RoundTrip(request *http.Request) (*http.Response, error) {
	s.requests++
	recorder := httptest.NewRecorder()
	s.handler(recorder, request)
	return recorder.Result(), nil
}

// get returns a page as a new run gets it, and that run's cache.
func get(t *testing.T, path string, transport http.RoundTripper) (page string, _ *Folder) {
	t.Helper()
	folder := fixture.Must(Open(path))
	client := &fetch.Client{Transport: transport, Cache: folder}
	err := client.ReadPage(t.Context(), fetch.Request{URL: "http://127.0.0.1/"}, func(response *http.Response) error {
		body, err := io.ReadAll(response.Body)
		page = string(body)
		return err
	})
	if err != nil {
		return "failed: " + err.Error(), folder
	}
	return page, folder
}

func TestAnUnfinishedRunCountsForAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := t.TempDir()
		s := new(server)
		s.handler = func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>", s.requests) }
		for _, step := range []struct {
			after time.Duration
			want  string
		}{{0, "<p>1"}, {59 * time.Minute, "<p>1"}, {2 * time.Minute, "<p>2"}} {
			time.Sleep(step.after)
			if got, _ := get(t, path, s); got != step.want {
				t.Errorf("%v later: got %s, want %s", step.after, got, step.want)
			}
		}
	})
}

func TestAPageThatChangesWithinItsSecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := t.TempDir()
		s := new(server)
		s.handler = func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "", time.Now(), strings.NewReader(fmt.Sprint("<p>", s.requests)))
		}
		_, folder := get(t, path, s)
		folder.Finish()
		if got, _ := get(t, path, s); got != "<p>2" {
			t.Errorf("got %s", got)
		}
	})
}

func TestNoStore(t *testing.T) {
	path := t.TempDir()
	s := &server{handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "private, No-Store")
		fmt.Fprint(w, "<p>")
	}}
	got, _ := get(t, path, s)
	if entries := fixture.Must(filepath.Glob(filepath.Join(path, "??", "*"))); got != "<p>" || len(entries) > 0 {
		t.Errorf("got %s, and the entries %q", got, entries)
	}
}

// cutTransport loses the end of every body.
type cutTransport struct{ *server }

func (c cutTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.server.RoundTrip(request)
	start, _ := io.Pipe()
	start.Close()
	response.Body = io.NopCloser(io.MultiReader(io.LimitReader(response.Body, 5), start))
	return response, err
}

func TestACutPageIsNotKept(t *testing.T) {
	path := t.TempDir()
	s := &server{handler: func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>1299") }}
	if got, _ := get(t, path, cutTransport{s}); !strings.HasPrefix(got, "failed: the reply broke off") {
		t.Errorf("got %s", got)
	}
	if got, _ := get(t, path, s); got != "<p>1299" {
		t.Errorf("the next run got %s", got)
	}
}

func TestAFolderThatCannotBeWrittenSaysSo(t *testing.T) {
	path := t.TempDir()
	folder := fixture.Must(Open(path))
	failures := 0
	folder.Failed = func(error) { failures++ }
	fixture.Must(0, os.WriteFile(filepath.Join(path, "ab"), nil, 0o600))
	folder.write(filepath.Join("ab", "1"), []byte("reply"))
	folder.write(filepath.Join("ab", "2"), []byte("reply"))
	if failures != 1 {
		t.Errorf("it said so %d times", failures)
	}
}

// Only its compression shows that such a body was cut, and that is undone after the cache has seen it.
func TestACompressedBodyOfNoStatedLengthIsNotKept(t *testing.T) {
	path := t.TempDir()
	s := &server{handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", "gzip")
		w.Write(fixture.Gzip("<p>1299")[:12])
	}}
	get(t, path, s)
	if entries := fixture.Must(filepath.Glob(filepath.Join(path, "??", "*"))); len(entries) > 0 {
		t.Errorf("the folder has %q", entries)
	}
}

func TestASitemapIsAskedAboutEvenAfterAnUnfinishedRun(t *testing.T) {
	path := t.TempDir()
	s := new(server)
	s.handler = func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<urlset>", s.requests) }
	for _, want := range []string{"<urlset>1", "<urlset>2"} {
		client := &fetch.Client{Transport: s, Cache: fixture.Must(Open(path))}
		request := fetch.Request{URL: "http://127.0.0.1/sitemap.xml", Cacheable: true}
		if got := fixture.Must(io.ReadAll(fixture.Must(client.Download(t.Context(), request)))); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
