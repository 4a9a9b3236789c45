package robots

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

func TestRules(t *testing.T) {
	const all = "user-agent: *\n"
	for _, c := range []struct{ text, allowed, disallowed string }{
		{"", "/ /a", ""},
		{all + "disallow:", "/a", ""},
		{all + "disallow: /", "/robots.txt", "/ /a"},
		{all + "disallow: /a", "/ /A /b/a", "/a /a/b /ab /a?b"},
		{all + "disallow: /a\nallow: /a", "/a", ""},
		{all + "allow: /a\ndisallow: /a/b\nallow: /a/b/c", "/a /a/b/c", "/a/b"},
		{all + "disallow: /*.pdf$", "/a.pdf?x /a.pdfs", "/a.pdf /a.pdf/b.pdf"},
		{all + "disallow: /\nallow: /$", "/", "/a /?a"},
		{all + "disallow: /*?*sort=", "/sort= /a?b", "/a?b=1&sort=2"},
		{all + "disallow: /a*a$", "/a", "/aa /aba"},
		{all + "disallow: /%62%61%7a", "", "/baz /b%61z"},
		{all + "disallow: /ツ", "", "/%E3%83%84 /%e3%83%84 /ツ"},
		{all + "disallow: /a/b", "/a%2Fb", "/a/b"},
		{all + "disallow: /a-%2A.html\ndisallow: /b-%24", "/a-x.html", "/a-*.html /b-$"},
		{all + "disallow: /a?to=https://b.example", "", "/a?to=https%3A%2F%2Fb.example /a?to=https://b.example"},
		{"\uFEFFUser-Agent : * # all\r\n\r\nDISALLOW :/a # not /b\rSitemap: /c\r\ndisallow: /d", "/b /c", "/a /d"},
		{"disallow: /a\n" + all + "disallow: /b", "/a", "/b"},
		{all + "disallow: /a\nuser-agent: ItemGraph/1.0\ndisallow: /b", "/a", "/b"},
		{all + "disallow: /a\nuser-agent: itemgraph", "/a", ""},
		{"user-agent: item\nuser-agent: itemgraph-news\ndisallow: /", "/a", ""},
		{"user-agent: itemgraph\ncrawl-delay: 1\nuser-agent: other\ndisallow: /a", "", "/a"},
		{"user-agent: itemgraph\ndisallow: /a\nuser-agent: b\ndisallow: /b\nuser-agent: itemgraph\ndisallow: /c",
			"/b", "/a /c"},
		{"user-agent: itemgraph\ndisallow: /a\nuser-agent: mybot\ndisallow: /b", "/a", "/b"},
	} {
		rules := Parse(c.text, "mybot", "itemgraph")
		for want, paths := range map[bool]string{true: c.allowed, false: c.disallowed} {
			for path := range strings.FieldsSeq(paths) {
				if rules.Allow(fixture.Must(url.Parse("https://a.example"+path))) != want {
					t.Errorf("%q: allowing %s should be %v", c.text, path, want)
				}
			}
		}
	}
}

func TestCache(t *testing.T) {
	const rules = "user-agent: *\ndisallow: /a"
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, rules, code) }
	}
	for name, c := range map[string]struct {
		reply    http.HandlerFunc
		want     string
		requests int64
	}{
		"present":   {status(200), "false <nil>", 1},
		"missing":   {status(404), "true <nil>", 1},
		"forbidden": {status(403), "true <nil>", 1},
		"failing":   {status(500), "robots.txt cannot be read: the server replied 500", 1},
		"busy":      {status(429), "robots.txt cannot be read: the server replied 429", 1},
		"cut":       {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "cannot be read", 1},
		"loop":      {http.RedirectHandler("/robots.txt", http.StatusFound).ServeHTTP, "true <nil>", 11},
		"cut at its limit": {func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, strings.Repeat("\n", maxSize-len(rules)), rules, "bc\n")
		}, "true <nil>", 1},
	} {
		var requests atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			c.reply(w, r)
		}))
		cache := &Cache{Client: new(fetch.Client)}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				address := fixture.Must(url.Parse(server.URL + "/a"))
				file, err := cache.File(t.Context(), address)
				got := fmt.Sprintln(file.Allow(address), err)
				if !strings.Contains(got, c.want) {
					t.Errorf("%s: got %s", name, got)
				}
			})
		}
		group.Wait()
		server.Close()
		if requests.Load() != c.requests {
			t.Errorf("%s: %d requests", name, requests.Load())
		}
	}
}

// FuzzRules holds the matcher, which never goes back, to a regular expression.
func FuzzRules(f *testing.F) {
	f.Add("user-agent: *\ndisallow: /a*b*a$\nallow: /%2f", "/abba")
	f.Fuzz(func(t *testing.T, text, path string) {
		target := Normalize(path)
		if again := Normalize(target); again != target {
			t.Errorf("%q becomes %q, then %q", path, target, again)
		}
		for _, r := range Parse(text).Rules {
			var parts []string
			for _, part := range r.parts {
				parts = append(parts, regexp.QuoteMeta(part))
			}
			expression := "^" + strings.Join(parts, ".*")
			if r.anchored {
				expression += "$"
			}
			if want := regexp.MustCompile(expression).MatchString(target); r.matches(target) != want {
				t.Errorf("%s on %s should be %v", expression, target, want)
			}
		}
	})
}

func TestTheNameInAUserAgent(t *testing.T) {
	for userAgent, want := range map[string]string{
		"mybot/1.0 (+https://a.example/)":                                         "mybot",
		"Mozilla/5.0 (compatible; ExampleBot/0.1; https://a.example/bot.html)":    "ExampleBot",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Watch/2)": "Watch",
		"Mozilla/5.0 (X11; Linux x86_64) Safari/537.36 price-crawler/3":           "price-crawler",
		"Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0":                           "Mozilla",
		"": "itemgraph",
	} {
		if got := Tokens(&fetch.Client{UserAgent: userAgent})[0]; got != want {
			t.Errorf("%s is called %s", userAgent, got)
		}
	}
}

func TestCrawlDelay(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"user-agent: *\ncrawl-delay: 1.5":                                          1500 * time.Millisecond,
		"user-agent: *\ncrawl-delay: 9\ndisallow:\nuser-agent: mybot\ndisallow: /": 0,
		"user-agent: other\ncrawl-delay: 9\nuser-agent: *\ndisallow: /a":           0,
		"user-agent: *\ncrawl-delay: 9\nuser-agent: mybot\ncrawl-delay: 2":         2 * time.Second,
		"user-agent: *\ncrawl-delay: NaN\ncrawl-delay: -1\ncrawl-delay: soon":      0,
		"user-agent: *\ncrawl-delay: 1e30":                                         24 * time.Hour,
	} {
		if got := Parse(text, "mybot").Delay; got != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
