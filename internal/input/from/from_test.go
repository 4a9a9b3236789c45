package from

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
	"github.com/itemgraph/itemgraph/internal/run"
)

// A site is a loopback host that serves files, and a page at every path that starts with /p.
type site struct {
	url      string
	files    map[string]string
	handlers map[string]http.HandlerFunc

	mutex    sync.Mutex
	requests []string // paths, each with its X-Key header
}

func newSite(t *testing.T) *site {
	s := &site{files: map[string]string{}, handlers: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, r.URL.Path+r.Header.Get("X-Key"))
	s.mutex.Unlock()
	file, isFile := s.files[r.URL.Path]
	switch handler := s.handlers[r.URL.Path]; {
	case handler != nil:
		handler(w, r)
	case isFile:
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(file))
	case strings.HasPrefix(r.URL.Path, "/p"):
		fmt.Fprint(w, fixture.Product("page"))
	default:
		http.NotFound(w, r)
	}
}

func (s *site) wantRequests(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(slices.Values(s.requests)), " "); got != want {
		t.Errorf("the requests were %q, want %q", got, want)
	}
}

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func urlset(urls ...string) string {
	return "<urlset>\n<url><loc>" + strings.Join(urls, "</loc></url>\n<url><loc>") + "</loc></url></urlset>"
}

func sitemapIndex(urls ...string) string {
	return strings.NewReplacer("urlset>", "sitemapindex>", "url>", "sitemap>").Replace(urlset(urls...))
}

// newOptions has one turn for each host, so that a document which kept one would stop its own pages.
func newOptions() Options {
	client := &fetch.Client{Header: http.Header{"X-Key": {"+key"}}, Gate: &gate.Gate{PerHost: 1}}
	s3.For(client)
	return Options{Options: input.Options{Client: client}}
}

// check compares what comes of a document with lines of the form "INPUT -> ADDRESS", "skip: WHY" or "LABEL: ERROR".
// A wanted line may leave out its end.
func check(t *testing.T, options Options, name string, want ...string) {
	t.Helper()
	inputs := input.Open(t.Context(), nil, options.Options)
	inputs.Add(New([]string{name}, options).Pages)
	var got []string
	work := func(*input.Page, []byte) (_ struct{}, _ int, _ error) { return }
	fixture.Must(0, run.Each(t.Context(), inputs, 2, work, func(o *run.Outcome[struct{}]) error {
		switch {
		case o.Skipped() != "":
			got = append(got, "skip: "+string(o.Skipped()))
		case o.Err != nil:
			got = append(got, fmt.Sprintf("%s: %v", o.Page.Label, o.Err))
		default:
			got = append(got, o.Page.Input+" -> "+o.Page.Address)
		}
		return nil
	}))
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%s gives\n%s\nwant\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func save(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		fixture.Must(0, os.WriteFile(name, []byte(content), 0o644))
	}
}

func page(url string) string { return url + " -> " + url }

func TestList(t *testing.T) {
	s := newSite(t)
	s.handlers["/old"] = redirect("/p2")
	save(t, map[string]string{
		"a.html": fixture.Product("a"),
		"-":      fixture.Product("dash"),
		"b.warc": fixture.Response("https://b.example/", fixture.Product("b")),
		"list":   fmt.Sprintf("a.html\n%s/old\n%[1]s/gone\nbad\x00\nmissing.html\nb.warc\n-\n", s.url),
		"table.csv": "Pages\npath,url,note\na.html,https://a.example/\n," + s.url + "/p1\n,,empty\n" +
			",a.html\na.html,a.example\n",
	})
	check(t, newOptions(), "list",
		"a.html -> ",
		s.url+"/old -> "+s.url+"/p2",
		s.url+"/gone: the server replied 404",
		"list:4: the line holds binary data",
		"missing.html: "+syscall.ENOENT.Error(),
		"b.warc -> https://b.example/",
		"./- -> ")
	check(t, newOptions(), "table.csv",
		"skip: lines above",
		"a.html -> https://a.example/",
		page(s.url+"/p1"),
		"skip: rows with no url",
		`table.csv:6: "a.html" is not an http or https URL`,
		`table.csv:7: its url "a.example" is not an absolute URL`)
	check(t, newOptions(), "absent", "absent: "+syscall.ENOENT.Error())
	s.wantRequests(t, "/gone+key /old+key /p1+key /p2+key")

	options := newOptions()
	options.Stdin = strings.NewReader(string(fixture.Gzip("/p3\n")))
	options.Prefix = s.url + "/"
	check(t, options, "-", page(s.url+"/p3"))

	options = newOptions()
	options.MayRead = func(path string) bool { return path != "missing.html" }
	options.Stdin = strings.NewReader("a.html\nmissing.html\nb.warc\n")
	check(t, options, "-", "a.html -> ")
}

func TestAListFromTheNetworkIsNotTrusted(t *testing.T) {
	s, other := newSite(t), newSite(t)
	save(t, map[string]string{"a.html": fixture.Product("a")})
	other.files["/b.warc"] = fixture.Response("https://b.example/", fixture.Product("b"))
	s.files["/list"] = fmt.Sprintf("%s/p1\n%s/p2\n%[2]s/b.warc\na.html\ns3://b/k\n-\n", s.url, other.url)
	const refused = ": a list from the network may name only http and https URLs"
	list := s.url + "/list"
	check(t, newOptions(), list,
		page(s.url+"/p1"),
		page(other.url+"/p2"),
		other.url+"/b.warc -> ",
		list+":4"+refused,
		list+":5"+refused,
		list+":6"+refused)
	s.wantRequests(t, "/list+key /p1+key")
	other.wantRequests(t, "/b.warc /p2")

	s.files["/list"] = "a.html\n../a.html\n"
	options := newOptions()
	options.Prefix = "."
	check(t, options, list, "./a.html -> ", list+`:2: "../a.html" leads out of the prefix`)
}

func TestALongListFromTheNetwork(t *testing.T) {
	s := newSite(t)
	s.files["/list"] = s.url + "/p1\n" + strings.Repeat("# a comment\n", maxInMemory/4) + s.url + "/p2\n"
	check(t, newOptions(), s.url+"/list", page(s.url+"/p1"), page(s.url+"/p2"))
}

func TestSitemaps(t *testing.T) {
	s, other := newSite(t), newSite(t)
	s.files["/robots.txt"] = "user-agent: *\ndisallow: /private"
	s.files["/index.xml"] = sitemapIndex(s.url+"/index.xml", s.url+"/a.xml.gz", s.url+"/again", other.url+"/b.xml",
		s.url+"/gone.xml", s.url+"/c.txt", s.url+"/cut.xml", s.url+"/p0")
	s.files["/a.xml.gz"] = string(fixture.Gzip(urlset(s.url+"/p1", s.url+"/private", s.url+"/moved", other.url+"/p2",
		"a.html", "s3://b/k", "", s.url+"/d.pdf", s.url+"/e.zip", s.url+"/away")))
	s.files["/c.txt"] = s.url + "/p3\n" + s.url + "/private\n"
	s.files["/cut.xml"] = strings.TrimSuffix(urlset(s.url+"/p4"), "</urlset>")
	s.files["/d.pdf"] = "%PDF-1.7"
	s.files["/e.zip"] = "PK\x05\x06" + strings.Repeat("\x00", 18)
	s.handlers["/again"] = redirect("/a.xml.gz")
	s.handlers["/moved"] = redirect("/private")
	s.handlers["/away"] = redirect(other.url + "/p5")
	check(t, newOptions(), s.url+"/index.xml",
		"skip: sitemaps that were named again",
		page(s.url+"/p1"),
		"skip: pages that robots.txt disallows",
		"skip: pages that robots.txt disallows",
		"skip: URLs of another host",
		s.url+`/a.xml.gz:6: "a.html" is not an http or https URL`,
		s.url+`/a.xml.gz:7: "s3://b/k" is not an http or https URL`,
		s.url+"/a.xml.gz:8: the entry has no URL",
		"skip: URLs that are not HTML",
		"skip: URLs that are not HTML",
		s.url+"/away -> "+other.url+"/p5",
		"skip: sitemaps that were named again",
		"skip: URLs of another host",
		s.url+"/gone.xml: the server replied 404",
		page(s.url+"/p3"),
		"skip: URLs that were named again",
		page(s.url+"/p4"),
		s.url+"/cut.xml: XML syntax error",
		s.url+"/p0: not a sitemap")
	other.wantRequests(t, "/p5 /robots.txt")
	if slices.Contains(s.requests, "/private+key") {
		t.Error("a disallowed page was requested")
	}
}

func TestIndexesWithoutEnd(t *testing.T) {
	s := newSite(t)
	s.handlers["/index"] = func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, sitemapIndex(s.url+"/index?"+r.URL.RawQuery+"x"))
	}
	check(t, newOptions(), s.url+"/index", s.url+"/index?xxxxx: indexes are nested more than 4 deep")
}

func TestASavedSitemapAndAFailingRobotsFile(t *testing.T) {
	s, other := newSite(t), newSite(t)
	s.handlers["/robots.txt"] = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }
	save(t, map[string]string{"sitemap.xml": urlset(s.url+"/p1", other.url+"/p2")})
	options := newOptions()
	check(t, options, "sitemap.xml",
		s.url+"/p1: not fetched, since the site's robots.txt cannot be read: the server replied 502",
		page(other.url+"/p2"))
	s.wantRequests(t, "/robots.txt+key")
	other.wantRequests(t, "/p2 /robots.txt")

	options.IgnoreRobots = true
	check(t, options, "sitemap.xml", page(s.url+"/p1"), page(other.url+"/p2"))
}

func TestIndexOfArchives(t *testing.T) {
	first := string(fixture.Gzip(fixture.Response("https://a.example/1", fixture.Product("1"))))
	second := string(fixture.Gzip(fixture.Response("https://a.example/2", fixture.Product("2"))))
	archive := first + second
	index := "url,warc_filename,warc_record_offset,warc_record_length\n" +
		fmt.Sprintf("http://two/,a.warc.gz,%d,%d\n", len(first), len(second)) +
		fmt.Sprintf(",a.warc.gz,0,%d\n", len(first)) +
		fmt.Sprintf(",a.warc.gz,0,%d\n", len(first)/2) +
		fmt.Sprintf(",a.warc.gz,1,%d\n", len(first)) +
		fmt.Sprintf(",a.warc.gz,2,%d\n", len(archive))
	save(t, map[string]string{"index.csv": index, "a.warc.gz": archive})
	s := newSite(t)
	s.files["/a.warc.gz"] = archive
	options := newOptions()
	s3test.Use(t).Put("a.warc.gz", []byte(archive))
	for _, prefix := range []string{s.url, ".", "s3://" + s3test.Bucket} {
		options.Prefix = prefix
		at := prefix + "/a.warc.gz at offset "
		check(t, options, "index.csv",
			"http://two/ -> https://a.example/2",
			at+"0 -> https://a.example/1",
			at+"0: the range holds no whole record",
			at+"1: the range holds no whole record",
			at+"2: the range goes past the end")
	}

	oneRow := strings.Join(strings.SplitAfter(index, "\n")[:2], "")
	save(t, map[string]string{"index.csv": oneRow})
	check(t, newOptions(), "index.csv", "index.csv:2: an index needs --prefix")

	options.Prefix = s.url
	s.handlers["/a.warc.gz"] = func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, archive) }
	check(t, options, "index.csv", "http://two/ -> https://a.example/2")

	s.requests = nil
	s.handlers["/a.warc.gz"] = func(w http.ResponseWriter, r *http.Request) {
		if len(s.requests) == 1 {
			http.Error(w, "Request blocked", http.StatusForbidden)
			return
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(archive))
	}
	options.Client.Retries = 1
	check(t, options, "index.csv", "http://two/ -> https://a.example/2")
}

func TestProgress(t *testing.T) {
	s := newSite(t)
	s.files["/index.xml"] = sitemapIndex(s.url+"/a.xml", s.url+"/b.xml")
	s.files["/a.xml"] = urlset(s.url + "/p1")
	s.files["/b.xml"] = urlset(s.url+"/p2", s.url+"/p3")
	save(t, map[string]string{"list": "a\nb\n# c\nd\n"})
	for name, want := range map[string]string{
		"list":               "1/3 2/3 3/3 ",
		"-":                  "1/0 2/0 ",
		s.url + "/index.xml": "1/0 2/3 3/3 ",
	} {
		options := newOptions()
		options.Stdin = strings.NewReader("a\nb\n")
		lists := New([]string{name}, options)
		var got string
		lists.Pages(t.Context(), func(p *input.Page) bool {
			p.Fetch(t.Context())
			done, total := lists.Progress()
			got += fmt.Sprintf("%d/%d ", done, total)
			return true
		})
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestASitemapMakesOnlyAFewOtherHostsBeAsked(t *testing.T) {
	home := newSite(t)
	var others []*site
	var urls, want []string
	for range maxOtherHosts + 1 {
		other := newSite(t)
		others = append(others, other)
		urls = append(urls, other.url+"/p")
		want = append(want, "skip: "+string(skippedHost))
	}
	home.files["/sitemap.xml"] = urlset(urls...)
	check(t, newOptions(), home.url+"/sitemap.xml", want...)
	others[maxOtherHosts-1].wantRequests(t, "/robots.txt")
	others[maxOtherHosts].wantRequests(t, "")
}
