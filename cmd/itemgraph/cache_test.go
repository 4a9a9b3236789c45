package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// A store is a site whose pages can be asked about. It claims that they stay fresh for a day.
type store struct {
	*web
	cache     string
	version   atomic.Int64 // of the page /2
	downloads atomic.Int64
}

const storePages = "shop.example/ shop.example/1 shop.example/2 shop.example/3"

func newStore(t *testing.T) *store {
	s := &store{cache: filepath.Join(t.TempDir(), "pages")}
	s.web = newWeb(t, map[string]any{"*": http.HandlerFunc(s.servePage)})
	return s
}

func (s *store) servePage(w http.ResponseWriter, r *http.Request) {
	name := "old"
	if r.URL.Path == "/2" && s.version.Load() > 0 {
		name = "new"
	}
	w.Header().Set("Content-Type", "text/html")
	w.Header().Set("Cache-Control", "max-age=86400, stale-if-error=86400, stale-while-revalidate=86400")
	w.Header().Set("Set-Cookie", "session=secret-cookie")
	w.Header().Set("Vary", "Authorization, X-Key")
	modified := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	if r.URL.Path != "/1" {
		w.Header().Set("ETag", fmt.Sprintf("%q", name))
		modified = time.Time{}
	}
	page := linking("/1", "/2", "/3") + fixture.Product(name) + strings.Repeat("<p>padding", 5000)
	http.ServeContent(countedWriter{w, &s.downloads}, r, "", modified, strings.NewReader(page))
}

type countedWriter struct {
	http.ResponseWriter
	downloads *atomic.Int64
}

func (w countedWriter) WriteHeader(status int) {
	if status == http.StatusOK {
		w.downloads.Add(1)
	}
	w.ResponseWriter.WriteHeader(status)
}

// want runs with the cache, and checks the names of the products and how many pages were downloaded.
func (s *store) want(names string, downloads int64, args ...string) scan {
	s.t.Helper()
	s.downloads.Store(0)
	s.takeRequests()
	result := s.scan(append([]string{"--from", shop, "--cache", s.cache}, args...)...)
	if got := result.column("name"); got != names || s.downloads.Load() != downloads {
		s.t.Errorf("got %s in %d downloads, want %s in %d\n%s", got, s.downloads.Load(), names, downloads, result.stderr)
	}
	return result
}

func (s *store) files() (paths []string) {
	fixture.Must(0, filepath.WalkDir(s.cache, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestASecondRunOnlyAsks(t *testing.T) {
	s := newStore(t)
	first := s.want("old old old old", 4)
	time.Sleep(time.Second) // for another date
	second := s.want("old old old old", 0)
	s.wantRequests(storePages + " shop.example/robots.txt shop.example/sitemap.xml")
	for i, row := range second.rows {
		if row["date"].(string) <= first.rows[i]["date"].(string) {
			t.Errorf("%s has the date of its download, and not that of the last answer", row["page"])
		}
	}
	s.version.Add(1)
	s.want("old old new old", 1)

	// What the server cannot confirm is a failure, and costs no download later.
	s.set("shop.example/3", failing(http.StatusBadGateway))
	s.want("old old new <nil>!", 0)
	s.set("shop.example/3", http.HandlerFunc(s.servePage))
	s.want("old old new old", 0)
}

func TestAKilledRunGoesOn(t *testing.T) { testAStoppedRunGoesOn(t, os.Kill) }

func TestAnInterruptedRunGoesOn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C here")
	}
	testAStoppedRunGoesOn(t, os.Interrupt)
}

func testAStoppedRunGoesOn(t *testing.T, signal os.Signal) {
	s := newStore(t)
	s.set("shop.example/", linking("/1"))
	s.set("shop.example/1", linking("/2"))
	run := s.command(t, "--from", shop, "--cache", s.cache)
	reached := make(chan struct{})
	s.set("shop.example/3", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(reached) // only the page before leads here, so that one is stored
		<-r.Context().Done()
	}))
	fixture.Must(0, run.Start())
	<-reached
	fixture.Must(0, run.Process.Signal(signal))
	_ = run.Wait() // it was stopped

	s.set("shop.example/3", http.HandlerFunc(s.servePage))
	s.version.Add(1)
	s.want("<nil> <nil> old old", 1)
	s.wantRequests("shop.example/3 shop.example/robots.txt shop.example/sitemap.xml")
	s.want("<nil> <nil> new old", 1) // that run finished, so every page is asked about again
}

func TestADamagedCacheCostsOnlyDownloads(t *testing.T) {
	s := newStore(t)
	s.want("old old old old", 4)
	damages := []func(string) string{
		func(entry string) string { return strings.Replace(entry, ">old<", ">bad<", 1) },
		func(entry string) string { return entry[:len(entry)/2] },
		func(string) string { return "" },
	}
	for i, path := range s.files()[:len(damages)] {
		fixture.Must(0, os.WriteFile(path, []byte(damages[i](string(fixture.Must(os.ReadFile(path))))), 0o600))
	}
	s.want("old old old old", 3)
	s.want("old old old old", 0)

	s.set("shop.example/2", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		os.RemoveAll(s.cache)
		s.servePage(w, r)
	}))
	s.scan("--from", shop, "--cache", s.cache).want(0, storePages)
}

func TestTwoRunsShareACache(t *testing.T) {
	s := newStore(t)
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { s.scan("--from", shop, "--cache", s.cache).want(0, storePages) })
	}
	runs.Wait()
	s.version.Add(1)
	s.want("old old new old", 1)
}

func TestTheCacheHoldsNoCredentials(t *testing.T) {
	s := newStore(t)
	s.set("shop.example/list", "http://me:secret-password@shop.example/1?token=secret-token")
	s.scan("--cache", s.cache, "--from", shop+"list", "-H", "X-Key: secret-key").
		want(0, "shop.example/1?token=secret-token")
	files := s.files()
	if len(files) != 1 {
		t.Fatalf("the folder has %q", files)
	}
	if entry := string(fixture.Must(os.ReadFile(files[0]))); strings.Contains(entry, "secret") ||
		strings.Contains(entry, "Basic") {
		t.Errorf("the entry is %.600s", entry)
	}
	// Another login may see other prices.
	s.want("old old old old", 4, "-H", "X-Key: one")
	s.want("old old old old", 4, "-H", "X-Key: another")
}
