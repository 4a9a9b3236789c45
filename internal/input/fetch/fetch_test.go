package fetch

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// serve starts a loopback server whose handler learns the number of each request, from 1.
func serve(t *testing.T, handle func(attempt int, w http.ResponseWriter, r *http.Request)) string {
	var attempts atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handle(int(attempts.Add(1)), w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// text returns a page's body, its status if that is not 200, or the error.
func text(t *testing.T, client *Client, request Request) string {
	var got []byte
	err := client.ReadPage(t.Context(), request, func(response *http.Response) (err error) {
		if response.StatusCode != http.StatusOK {
			return errors.New(response.Status)
		}
		got, err = io.ReadAll(response.Body)
		return err
	})
	if err != nil {
		return err.Error()
	}
	return string(got)
}

func TestRetryAfter(t *testing.T) {
	t.Parallel()
	var earliest atomic.Int64
	address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
		switch {
		case attempt == 1:
			earliest.Store(time.Now().Add(time.Second).UnixNano())
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case r.URL.Path == "/tomorrow":
			w.Header().Set("Retry-After", time.Now().Add(24*time.Hour).UTC().Format(http.TimeFormat))
			w.WriteHeader(http.StatusServiceUnavailable)
		case time.Now().UnixNano() < earliest.Load():
			fmt.Fprint(w, "too early")
		default:
			fmt.Fprint(w, "request ", attempt)
		}
	})
	client := &Client{Retries: 2, Timeout: 900 * time.Millisecond} // the wait must not count against the time-out
	for _, c := range []struct{ path, want string }{
		{"/", "request 2"},
		{"/tomorrow", "503 Service Unavailable"},
		{"/", "request 4"},
	} {
		if got := text(t, client, Request{URL: address + c.path}); got != c.want {
			t.Errorf("%s gives %s, want %s", c.path, got, c.want)
		}
	}
}

func TestABrokenBodyIsRequestedAgain(t *testing.T) {
	t.Parallel()
	cut := func(*http.Request) { panic(http.ErrAbortHandler) }
	stall := func(r *http.Request) { <-r.Context().Done() }
	for name, c := range map[string]struct {
		client *Client
		fail   func(*http.Request)
		want   string
	}{
		"cut":        {&Client{Retries: 1}, cut, "first, second"},
		"time-out":   {&Client{Retries: 1, Timeout: time.Second}, stall, "first, second"},
		"stall":      {&Client{Retries: 1, Stall: time.Second}, stall, "first, second"},
		"no retries": {&Client{}, cut, "the reply broke off: unexpected EOF"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
				fmt.Fprint(w, "first")
				w.(http.Flusher).Flush()
				if attempt == 1 {
					c.fail(r)
				}
				fmt.Fprint(w, ", second")
			})
			if got := text(t, c.client, Request{URL: address}); got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
}

// echo redirects to the parameter "to", and otherwise replies with the headers that could give something away.
func echo(_ int, w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	_, password, _ := r.BasicAuth()
	fmt.Fprint(w, r.UserAgent(), r.Header["X-Key"], password, r.Referer())
}

func TestSecretsStayWithTheirHost(t *testing.T) {
	site, other := serve(t, echo), serve(t, echo)
	withPassword := strings.Replace(site, "://", "://user:password@", 1)
	client := &Client{UserAgent: "agent", Header: http.Header{"X-Key": {"secret"}}}
	for _, c := range []struct{ url, namedBy, want string }{
		{site + "?token=1&to=/here", "", "agent[secret]"},
		{withPassword + "?to=" + site, "", "agent[secret]password"},
		{withPassword + "?token=1&to=" + other, "", "agent[]"},
		{site, withPassword + "/sitemap.xml", "agent[secret]password"},
		{other, withPassword + "/list.txt", "agent[]"},
	} {
		derived := client.Derive()
		derived.NamedBy = c.namedBy
		if got := text(t, derived, Request{URL: c.url}); got != c.want {
			t.Errorf("%+v got %s", c, got)
		}
	}
}

func TestSharesSecrets(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"http://a.example", "https://A.example:443"}:  true,
		{"https://a.example", "http://a.example"}:      false,
		{"https://a.example", "https://www.a.example"}: false,
		{"https://a.example", "https://a.example:81"}:  false,
	} {
		if sharesSecrets(fixture.Must(url.Parse(pair[0])), fixture.Must(url.Parse(pair[1]))) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}

func TestCookiesLastForOneFetch(t *testing.T) {
	address := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/consent" && len(r.Cookies()) == 0 {
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
			http.Redirect(w, r, r.URL.Path, http.StatusFound)
			return
		}
		fmt.Fprint(w, r.Cookies())
	})
	client := new(Client)
	for _, c := range []struct{ path, want string }{{"/consent", "[seen=1]"}, {"/next", "[]"}} {
		if got := text(t, client, Request{URL: address + c.path}); got != c.want {
			t.Errorf("%s got %s, want %s", c.path, got, c.want)
		}
	}
}

func TestRedirects(t *testing.T) {
	address := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		to := map[string]string{
			"/loop": "/loop", "/file": "file:///a.html", "/s3": "s3://b/k", "/loose": "/100%?q=é x",
		}[r.URL.Path]
		if to == "" {
			fmt.Fprint(w, r.RequestURI)
			return
		}
		w.Header().Set("Location", to)
		w.WriteHeader(http.StatusMovedPermanently)
	})
	for path, want := range map[string]string{
		"/loop":  "more than 10 redirects",
		"/file":  `a redirect leads to a URL of the scheme "file"`,
		"/s3":    `a redirect leads to a URL of the scheme "s3"`,
		"/loose": "/100%25?q=%C3%A9%20x",
	} {
		if got := text(t, new(Client), Request{URL: address + path}); got != want {
			t.Errorf("%s gives %s, want %s", path, got, want)
		}
	}
}

func TestPatienceWith403(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		patience      time.Duration
		refusal, want string
	}{
		{time.Minute, "<h1>Request blocked</h1>", "page"},
		{time.Minute, "<Error><Code>AccessDenied</Code></Error>", "403 Forbidden"},
		{0, "<h1>Request blocked</h1>", "403 Forbidden"},
	} {
		address := serve(t, func(attempt int, w http.ResponseWriter, _ *http.Request) {
			if attempt == 1 {
				http.Error(w, c.refusal, http.StatusForbidden)
				return
			}
			fmt.Fprint(w, "page")
		})
		client := &Client{Retries: 1, Gate: &gate.Gate{Patience: c.patience}}
		if got := text(t, client, Request{URL: address}); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestRedact(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:p@w@h.example/a@b": "https://h.example/a@b",
		"http://h.example?a@b":        "http://h.example?a@b",
		"a@b":                         "a@b",
	} {
		if got := Redact(input); got != want {
			t.Errorf("%s gives %s", input, got)
		}
	}
}
