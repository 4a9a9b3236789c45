package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestFetchGetsPastACookieAndABrokenBody(t *testing.T) {
	for name, fail := range map[string]func(*http.Request){
		"cut":   func(*http.Request) { panic(http.ErrAbortHandler) },
		"stall": func(r *http.Request) { <-r.Context().Done() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var attempts atomic.Int64
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if len(r.Cookies()) == 0 {
					http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
					http.Redirect(w, r, "/", http.StatusFound)
					return
				}
				attempt := attempts.Add(1)
				fmt.Fprint(w, fixture.Product(fmt.Sprint("attempt ", attempt, r.Referer())))
				w.(http.Flusher).Flush()
				if attempt == 1 {
					fail(r)
				}
			}))
			defer site.Close()
			s := New(Options{AllowFetch: true}).(*service)
			s.client = newFetcher(netip.Addr.IsLoopback, "test")
			s.client.Stall = time.Second
			r := call(s, "GET", "/extract?url="+site.URL, "")
			if got := r.Body.String(); !strings.Contains(got, `["attempt 2"]`) || strings.Contains(got, "attempt 1") {
				t.Errorf("got %d %s", r.Code, got)
			}
		})
	}
}
