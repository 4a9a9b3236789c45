package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

const shop = "http://shop.example/"

func TestASiteByTheSitemapsOfItsRobotsFile(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/robots.txt": "Sitemap: http://shop.example/a.xml\nUser-agent: *\nDisallow: /private\nsitemap: /b.xml",
		"shop.example/a.xml":      urlset(shop, shop+"1", shop+"private"),
		"shop.example/b.xml":      urlset(shop+"1#top", shop+"2"),
		"*":                       linking("/unlisted"),
	})
	for _, start := range []string{"http://shop.example", shop, shop + "robots.txt", shop + "2"} {
		w.scan("--from", start).want(0, "shop.example/ shop.example/1 shop.example/private! shop.example/2",
			"reading the 2 sitemaps that its robots.txt names", "URLs that were named again: 1")
		w.wantRequests("shop.example/ shop.example/1 shop.example/2 shop.example/a.xml shop.example/b.xml " +
			"shop.example/robots.txt")
	}
	w.scan("--from", shop, "--follow").want(0, "shop.example/ shop.example/unlisted", "following its links")
	w.scan("--from", shop, "--include", "/[12]", "--exclude", "/1").want(0, "shop.example/2",
		"URLs that --exclude matches: 1", "URLs that no --include matches: 2")
	w.scan("--from", shop, "--max-pages=2").want(0, "shop.example/ shop.example/1 shop.example/private!",
		"stopped after 2 pages")
	if s := w.scan("--from", shop, "--max-pages=3"); strings.Contains(s.stderr, "stopped") {
		t.Errorf("nothing was left out, but: %s", s.stderr)
	}
	if r := w.execute(t, "", "lint", "--from", shop); !strings.Contains(r.stderr, "pages: 3,") {
		t.Errorf("lint says %s", r.stderr)
	}
}

func TestASiteByItsUsualSitemap(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/":            failing(http.StatusForbidden),
		"shop.example/sitemap.xml": urlset(shop + "1"),
		"*":                        linking("/2"),
	})
	w.scan("--from", shop).want(0, "shop.example/1", "reading http://shop.example/sitemap.xml")

	w.set("shop.example/sitemap.xml", linking())
	w.scan("--from", shop).want(1, "shop.example/!", "it has no sitemap", "403")
	w.scan("--from", shop+"sitemap.xml").want(1, "shop.example/sitemap.xml!", "not a sitemap")

	// A copy of a site, with the sitemap of the real one.
	w.set("shop.example/sitemap.xml", urlset("http://real.example/1"))
	w.scan("--from", shop+"1").want(0, "real.example/1! shop.example/1 shop.example/2", "gave none of its pages")

	w.takeRequests()
	w.set("shop.example/robots.txt", failing(http.StatusInternalServerError))
	w.scan("--from", shop).want(1, "shop.example/!", "robots.txt cannot be read")
	w.wantRequests("shop.example/robots.txt")
}

func TestFollowingLinks(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/robots.txt": "User-agent: *\nDisallow: /private",
		"shop.example/": linking("a", "/b#top", "/%62", "http://www.shop.example/a", "/private", "/gone", "/photo.JPG",
			"/data", "http://other.example/", "http://blog.shop.example/", "mailto:a@shop.example", "/old", "/moved",
			"/away", "/hidden") + `<a href=/paid rel="sponsored NoFollow"></a><script>"<a href=/text>"</script>`,
		"shop.example/a":      `<!doctype html><base href="/deep/"><a href="c"></a><link rel=next href="?page=2">`,
		"shop.example/b":      linking("/never") + `<meta name=ROBOTS content="noindex,nofollow">`,
		"shop.example/data":   withHeader("Content-Type", "application/json", "{}"),
		"shop.example/old":    movedTo("/a"),
		"shop.example/moved":  movedTo("/new"),
		"shop.example/away":   movedTo("http://other.example/"),
		"shop.example/hidden": movedTo("/private/2"),
		"shop.example/new":    withHeader("X-Robots-Tag", "itemgraph: nofollow", linking("/never")),
		"shop.example/deep/c": linking("/new", "/"),

		"shop.example/deep/?page=2": linking(),
	})
	w.scan("--from", shop).want(0,
		"shop.example/ shop.example/a shop.example/b shop.example/gone! shop.example/new shop.example/deep/c "+
			"shop.example/deep/?page=2",
		"it has no sitemap, so following its links", "URLs that are not HTML: 2", "broken links: 1",
		"pages that robots.txt disallows: 2", "redirects off the site: 1", "redirects to pages that were found anyway: 1")
	w.wantRequests("shop.example/" + strings.ReplaceAll(
		" a away b data deep/?page=2 deep/c gone hidden moved new old robots.txt sitemap.xml", " ", " shop.example/"))

	// The pages on the way to those that are included give no rows.
	w.scan("--from", shop, "--include=/deep", "--exclude=*?page=*").want(0, "shop.example/deep/c")
	if requests := w.takeRequests(); strings.Contains(requests, "page=2") {
		t.Errorf("an excluded page was requested: %s", requests)
	}
}

func TestFollowingStartsWhereTheHomePageLeads(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/":       movedTo("http://new.example/en/"),
		"new.example/en/":     linking("a"),
		"new.example/en/a":    linking("/en/"),
		"closed.example/":     linking("a"),
		"closed.example/a":    linking(),
		"closed.example/list": "http://closed.example/a",

		"closed.example/robots.txt": "User-agent: *\nAllow: /\nUser-agent: ExampleBot\nDisallow: /",
	})
	w.scan("--from", shop, "-H", "X-Key: +key").want(0, "new.example/en/ new.example/en/a")
	w.wantRequests("new.example/en/ new.example/en/a new.example/robots.txt new.example/sitemap.xml " +
		"shop.example/+key shop.example/robots.txt+key")

	const agent = "--user-agent=Mozilla/5.0 (compatible; ExampleBot/0.1)"
	w.scan("--from", "http://closed.example/", agent).want(1, "closed.example/!", "robots.txt disallows: 1")
	w.wantRequests("closed.example/robots.txt closed.example/sitemap.xml")
	w.scan("--from", "http://closed.example/", agent, "--ignore-robots").want(0, "closed.example/ closed.example/a")
	w.scan("--from", "http://closed.example/list", agent).want(0, "closed.example/a")
}

func TestAHomePageIsAskedForAsAPage(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/": http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
			if !strings.Contains(r.Header.Get("Accept"), "text/html") {
				io.WriteString(reply, `{"api": 1}`)
				return
			}
			withHeader("Content-Type", "text/html", `Welcome to <a href="/lamp">our shop</a>`)(reply, r)
		}),
		"old.example/":            movedTo(shop + "private"),
		"shop.example/robots.txt": "User-agent: *\nDisallow: /private",
		"*":                       linking(),
	})
	w.scan("--from", shop).want(0, "shop.example/ shop.example/lamp")
	w.takeRequests()
	w.scan("--from", "http://old.example/").want(1, "old.example/!", "robots.txt disallows: 1")
	if requests := w.takeRequests(); strings.Contains(requests, "private") {
		t.Errorf("the requests were %s", requests)
	}
}

func TestFollowingHasOneOrder(t *testing.T) {
	const pages = 80
	w := newWeb(t, map[string]any{"*": http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		time.Sleep(rand.N(3 * time.Millisecond))
		kind, number, _ := strings.Cut(r.URL.Path[1:], "/")
		n, _ := strconv.Atoi(number)
		if kind == "old" {
			movedTo("/p/"+number)(reply, r)
			return
		}
		link := func(kind string, n int) string { return fmt.Sprintf("/%s/%d", kind, n%pages) }
		io.WriteString(reply, linking(link("old", 7*n+3), link("p", 2*n+1), link("p", 2*n+2), link("old", n+1)))
	})})
	first := w.scan("--from", shop+"p/0", "--per-host=1")
	requests := w.takeRequests()
	if len(first.rows) != pages || strings.Count(requests, "/p/") != pages {
		t.Fatalf("%d rows came of %s", len(first.rows), requests)
	}
	for _, flag := range []string{"--per-host=2", "--per-host=0", "--jobs=1"} {
		w.scan("--from", shop+"p/0", flag).want(0, first.column("page"))
		w.wantRequests(requests)
	}
}

func TestASiteWithoutEnd(t *testing.T) {
	w := newWeb(t, map[string]any{"*": http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		day, _ := strconv.Atoi(r.URL.Query().Get("day"))
		io.WriteString(reply, linking(fmt.Sprint("?day=", day+1), fmt.Sprint("?day=", day-1)))
	})})
	w.scan("--from", shop, "--max-pages=3").want(0, "shop.example/ shop.example/?day=1 shop.example/?day=-1",
		"stopped after 3 pages, as --max-pages asks")
	if testing.Short() {
		return
	}
	r := w.execute(t, "", "--from", shop, "--quiet")
	if lines := strings.Count(r.stdout, "\n"); lines != 10_000 || !strings.Contains(r.stderr, "stopped after 10000") {
		t.Errorf("%d pages came, and %s", lines, r.stderr)
	}
}

func TestCrawlDelay(t *testing.T) {
	const delay = 150 * time.Millisecond
	w := newWeb(t, map[string]any{
		"shop.example/robots.txt": "User-agent: *\nCrawl-delay: 0.15\nUser-agent: other\nCrawl-delay: 900",
		"*":                       linking("/1", "/2"),
	})
	const all = "shop.example/ shop.example/1 shop.example/2"
	start := time.Now()
	w.scan("--from", shop).want(0, all, "shop.example: one request every 150ms")
	if took := time.Since(start); took < 4*delay { // load can only make it longer
		t.Errorf("five requests took %v", took)
	}
	w.set("shop.example/robots.txt", "User-agent: *\nCrawl-delay: 9000")
	w.scan("--from", shop, "--delay=0").want(0, all)
}

func TestSitemapsAsSitesHaveThem(t *testing.T) {
	const onCDN, lamp = "http://cdn.example/shop.xml", "shop.example/lamp"
	for name, c := range map[string]struct {
		from   string
		files  map[string]any
		status int
		pages  string
	}{
		"on a CDN, from the site": {shop, map[string]any{
			"shop.example/robots.txt": "Sitemap: " + onCDN,
			"cdn.example/shop.xml":    urlset(shop+"lamp", "http://other.example/"),
		}, 0, lamp + " other.example/!"},
		"on a CDN, by itself": {onCDN, map[string]any{
			"shop.example/robots.txt": "Sitemap: " + onCDN,
			"cdn.example/shop.xml":    urlset(shop+"lamp", "http://other.example/"),
		}, 0, lamp + " other.example/!"},
		"children on a CDN": {shop + "index.xml", map[string]any{
			"shop.example/robots.txt": "Sitemap: " + shop + "index.xml",
			"shop.example/index.xml":  sitemapIndex(onCDN),
			"cdn.example/shop.xml":    urlset(shop+"lamp", "http://cdn.example/page"),
		}, 0, lamp + " cdn.example/page!"},
		"children on a CDN that robots.txt names": {shop + "index.xml", map[string]any{
			"shop.example/robots.txt": "Sitemap: " + onCDN,
			"shop.example/index.xml":  sitemapIndex(onCDN, "http://other.example/a.xml"),
			"cdn.example/shop.xml":    urlset(shop + "lamp"),
		}, 0, lamp + " other.example/a.xml!"},
		"named in robots.txt with no host or no scheme": {shop, map[string]any{
			"shop.example/robots.txt": "Sitemap: a.xml\nSitemap: cdn.example/shop.xml\nSitemap:",
			"shop.example/a.xml":      urlset(shop + "1"),
			"cdn.example/shop.xml":    urlset(shop + "lamp"),
		}, 0, "shop.example/1 " + lamp},
		"a control character": {shop + "a.xml", map[string]any{
			"shop.example/a.xml": "<urlset><url><title>\v&#31;</title><loc>" + shop + "lamp</loc></url></urlset>",
		}, 0, lamp},
		"www": {shop + "a.xml", map[string]any{
			"shop.example/a.xml": urlset("http://www." + lamp),
		}, 0, "www." + lamp},
		"neighbours under a public suffix": {"http://a.github.io/a.xml", map[string]any{
			"a.github.io/a.xml": urlset("http://a.github.io/", "http://b.github.io/"),
		}, 0, "a.github.io/ b.github.io/!"},
		"a feed": {"http://feeds.shop.example/", map[string]any{
			"feeds.shop.example/": "<rss><channel><item><guid>" + shop + "lamp</guid></item></channel></rss>",
		}, 0, lamp},
		"Atom": {shop + "news/feed.xml", map[string]any{
			"shop.example/news/feed.xml": `<feed><entry><link href="a"/></entry>` +
				`<entry xml:base="/"><link href="lamp"/></entry></feed>`,
		}, 0, "shop.example/news/a " + lamp},
		"punycode": {"http://bücher.example/a.xml", map[string]any{
			"xn--bcher-kva.example/a.xml": urlset("http://xn--bcher-kva.example/1", "http://BÜCHER.example/1"),
		}, 0, "xn--bcher-kva.example/1"},
		"an empty child": {shop + "index.xml", map[string]any{
			"shop.example/index.xml": sitemapIndex(shop+"a.xml", shop+"b.xml"),
			"shop.example/a.xml":     "",
			"shop.example/b.xml":     urlset(shop + "lamp"),
		}, 1, "shop.example/a.xml! " + lamp},
		"text": {shop + "sitemap.txt", map[string]any{
			"shop.example/robots.txt":  "User-agent: *\nDisallow: /private",
			"shop.example/sitemap.txt": shop + "private\n" + shop + "Paris,Texas",
		}, 0, "shop.example/private! shop.example/Paris,Texas"},
		"text that robots.txt names": {shop + "urls.txt", map[string]any{
			"shop.example/robots.txt": "User-agent: *\nDisallow: /private\nSitemap: " + shop + "urls.txt",
			"shop.example/urls.txt":   shop + "private\n" + shop + "lamp",
		}, 0, "shop.example/private! " + lamp},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["*"] = linking()
			w := newWeb(t, c.files)
			w.scan("--from", c.from, "-H", "X-Key: +key").want(c.status, c.pages)
			named, _, _ := strings.Cut(strings.Replace(c.from[len("http://"):], "bücher", "xn--bcher-kva", 1), "/")
			for request := range strings.FieldsSeq(w.takeRequests()) {
				if strings.HasSuffix(request, "+key") != strings.HasPrefix(request, named+"/") {
					t.Errorf("the header is for %s alone, but there was a request for %s", named, request)
				}
			}
		})
	}
}
