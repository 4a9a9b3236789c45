package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
)

// A witness is a loopback host that serves its files, and an archive at every other path.
type witness struct {
	url   string
	files map[string]string

	mutex    sync.Mutex
	requests []string // targets, each with its X-Key header
}

func newWitness(t *testing.T) *witness {
	w := &witness{files: map[string]string{}}
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

func (w *witness) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.requests = append(w.requests, r.RequestURI+r.Header.Get("X-Key"))
	if file, found := w.files[r.URL.Path]; found {
		fmt.Fprint(reply, file)
		return
	}
	fmt.Fprint(reply, fixture.Response("https://a.example"+r.URL.Path, fixture.Product("remote")))
}

func (w *witness) seen() string { return strings.Join(slices.Sorted(slices.Values(w.requests)), " ") }

// bothReaders runs a test with each of the commands that read a list.
func bothReaders(t *testing.T, test func(t *testing.T, read func(list string, flags ...string) result)) {
	for name, command := range map[string][]string{"batch": {"batch", "-o", "out"}, "from": {"--from"}} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			s3test.Use(t).Put("a.warc", []byte(fixture.Response("https://a.example/", fixture.Product("object"))))
			test(t, func(list string, flags ...string) result {
				return execute(t, nil, slices.Concat(command, []string{list, "-H", "X-Key: +key"}, flags)...)
			})
		})
	}
}

func TestHeadersStayWithTheHostsThatWereNamed(t *testing.T) {
	bothReaders(t, func(t *testing.T, read func(string, ...string) result) {
		home, other, prefix := newWitness(t), newWitness(t), newWitness(t)
		home.files["/list.txt"] = home.url + "/a.warc\n" + other.url + "/b.warc\nc.warc\n" + prefix.url + "/in/d.warc"
		if r := read(home.url+"/list.txt", "--prefix", prefix.url+"/in/"); r.status != 0 {
			t.Fatal(r.stderr)
		}
		got := strings.Join([]string{home.seen(), other.seen(), prefix.seen()}, "; ")
		got = strings.Replace(got, " /robots.txt+key", "", 1) // --from asks whether the list is a sitemap
		if want := "/a.warc+key /list.txt+key; /b.warc; /in/c.warc+key /in/d.warc+key"; got != want {
			t.Errorf("the requests were %q, want %q", got, want)
		}
	})
}

func TestAListFromTheNetworkReachesNothingOfTheUsers(t *testing.T) {
	bothReaders(t, func(t *testing.T, read func(string, ...string) result) {
		home, prefix := newWitness(t), newWitness(t)
		fixture.Must(0, os.WriteFile("a.warc", []byte(fixture.Response("https://a.example/", "<p>")), 0o644))
		const onlyURLs, leadsOut = "may name only http and https URLs", "leads out of the prefix"
		under := prefix.url + "/in/"
		for _, c := range []struct{ line, prefix, want string }{
			{"a.warc", "", onlyURLs},
			{fixture.Must(filepath.Abs("a.warc")), "", onlyURLs},
			{"s3://" + s3test.Bucket + "/a.warc", "", onlyURLs},
			{"s3://" + s3test.Bucket + "/a.warc", "s3://" + s3test.Bucket + "/in/", onlyURLs},
			{"../a.warc", "folder", leadsOut},
			{"../a.warc", "s3://" + s3test.Bucket + "/in/", leadsOut},
			{"../a.warc", under, leadsOut},
			{"%2e%2e/a.warc", under, leadsOut},
			{"50%/.%2E/%2e./a.warc", under, leadsOut},
			{"..%2fa.warc", under, leadsOut},
			{"%252e%252e/a.warc", under, leadsOut},
			{`..\a.warc`, under, leadsOut},
			{"..;/a.warc", under, leadsOut},
			{under + "../a.warc", under, leadsOut},
			{strings.TrimPrefix(under, "http://") + "a.warc", "http://", leadsOut},
		} {
			home.files["/list.txt"] = c.line
			r := read(home.url+"/list.txt", "--prefix="+c.prefix)
			if r.status != 1 || !strings.Contains(r.stderr, c.want) {
				t.Errorf("%s under %q: status %d, %s", c.line, c.prefix, r.status, r.stderr)
			}
		}
		if prefix.seen() != "" {
			t.Errorf("the prefix's host was asked for %s", prefix.seen())
		}
	})
}

// The Spark job reads a list by itself, and hands the lines on.
func TestAListOnStandardInputIsTrustedByItsOrigin(t *testing.T) {
	t.Chdir(t.TempDir())
	s3test.Use(t).Put("in/a.warc", []byte(fixture.Response("https://a.example/", fixture.Product("object"))))
	fixture.Must(0, os.WriteFile("a.warc", []byte(fixture.Response("https://a.example/", "<p>")), 0o644))
	read := func(origin, line, prefix string) result {
		flags := []string{"-o", t.TempDir(), "-H", "X-Key: +key", "--prefix=" + prefix, "--stdin-from", origin}
		return execute(t, []byte(line), slices.Concat([]string{"batch"}, flags, []string{"-"})...)
	}
	bucket := "s3://" + s3test.Bucket + "/in/"
	for origin := range strings.FieldsSeq("s3a://b/l.gz https://a.example/l gs://b/l hdfs:///l file:///l,s3a://b/l") {
		for _, c := range [][2]string{{"a.warc", ""}, {bucket + "a.warc", ""}, {"../a.warc", bucket}} {
			if r := read(origin, c[0], c[1]); r.status != 1 || !strings.Contains(r.stderr, "line 1") {
				t.Errorf("%s names %q: status %d, %s", origin, c, r.status, r.stderr)
			}
		}
		if r := read(origin, "a.warc", bucket); r.status != 0 {
			t.Errorf("%s names a path under the prefix: %s", origin, r.stderr)
		}
		other := newWitness(t)
		if r := read(origin, other.url+"/a.warc", ""); other.seen() != "/a.warc" {
			t.Errorf("%s names another host, which gets %q: %s", origin, other.seen(), r.stderr)
		}
	}
	for _, origin := range []string{"list.txt", "file:///list.txt"} {
		if r := read(origin, "a.warc", ""); r.status != 0 {
			t.Errorf("%s names a file: %s", origin, r.stderr)
		}
	}
}

func TestDotSegmentsDoNotPassRobots(t *testing.T) {
	site := newWitness(t)
	site.files["/robots.txt"] = "User-agent: *\nDisallow: /private"
	site.files["/open"] = fixture.Product("open")
	sitemap := "<urlset>"
	for path := range strings.FieldsSeq("/x/../private1 /x/%2e%2E/private2 /./private3 /x/..%2fprivate4 /x/../open") {
		sitemap += "<url><loc>" + site.url + path + "</loc></url>"
	}
	site.files["/sitemap.xml"] = sitemap + "</urlset>"
	r := execute(t, nil, "--from", site.url+"/sitemap.xml")
	if site.seen() != "/open /robots.txt /sitemap.xml" || !strings.Contains(r.stderr, "disallows: 4") {
		t.Errorf("the requests were %s\n%s", site.seen(), r.stderr)
	}
}

func TestAPasswordInAnOutputIsNotShown(t *testing.T) {
	t.Chdir(t.TempDir())
	web := newProxy(t, http.NotFoundHandler())
	for _, url := range []string{"http://me:hunter#2@shop.example/a", "s3://me:hunter@bucket/a"} {
		for _, args := range [][]string{
			{"-o", url},
			{"lint", "-f", "json", "-o", url},
			{"batch", "-o", url, "a.warc"},
			{"batch", "-o", "out", "--report", url, "a.warc"},
		} {
			r := web.execute(t, "<p>", args...)
			if r.status != statusUsage || strings.Contains(r.stdout+r.stderr, "hunter") {
				t.Errorf("%q: status %d\n%s%s", args, r.status, r.stdout, r.stderr)
			}
		}
	}
}

func TestAPasswordThatBreaksItsURLIsNotShown(t *testing.T) {
	t.Chdir(t.TempDir())
	web := newProxy(t, http.NotFoundHandler())
	for _, start := range []string{
		"http://me:hunter#2@", "http://me:hunter/2@", "http://me:hunter?2@", "http://me:#hunter@", "http://me:/hunter@",
		"http://me:12#hunter@", "http://me:a@hunter#2@", "http://hunter#2@", "http://me:hunter[2@",
		"htp://me:hunter@", "http:/me:hunter@", "http//me:hunter@", "ftp://me:hunter#2@", "me:hunter@",
	} {
		url := start + "shop.example/a.html"
		fixture.Must(0, os.WriteFile("list.txt", []byte(url), 0o644))
		fixture.Must(0, os.WriteFile("list.csv", []byte("url\n"+url), 0o644))
		fixture.Must(0, os.WriteFile("map.xml", []byte("<urlset><url><loc>"+url+"</loc></url></urlset>"), 0o644))
		for _, args := range [][]string{
			{"--table=product", url},
			{"--table=product", "--from", url},
			{"--table=product", "--from", "list.txt"},
			{"--table=product", "--from", "list.csv"},
			{"--table=product", "--from", "map.xml"},
			{"--table=product", "--from", "-", "--prefix", url},
			{"lint", url},
			{"--table=product", "--base", url, "absent.html"},
			{"batch", "-o", t.TempDir(), "--report", "-", url},
		} {
			r := web.execute(t, "b.html", args...)
			if r.status == 0 || strings.Contains(r.stdout+r.stderr, "hunter") {
				t.Errorf("%q: status %d\n%s%s", args, r.status, r.stdout, r.stderr)
			}
		}
	}
}
