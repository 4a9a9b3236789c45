//go:build integration

package integration

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// A gate stands before the service, to count its requests, hold them up, or hang up on them.
// It keeps its port while it is shut, or another test could take that.
type gate struct {
	address string
	posts   atomic.Int32
	hold    sync.RWMutex // requests wait while it is locked
	isShut  atomic.Bool
	service http.Handler
}

func newGate(t testing.TB, service string) *gate {
	proxy := httputil.NewSingleHostReverseProxy(fixture.Must(url.Parse(service)))
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	g := &gate{service: proxy}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	g.address = server.URL
	return g
}

func (g *gate) open() { g.isShut.Store(false) }
func (g *gate) shut() { g.isShut.Store(true) }

// elsewhere is a page that is not the playground, and can reach its storage.
const elsewhere = "/elsewhere"

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if g.isShut.Load() {
		panic(http.ErrAbortHandler)
	}
	if r.URL.Path == elsewhere {
		_, _ = io.WriteString(w, "<!DOCTYPE html><p>Elsewhere")
		return
	}
	if r.Method == http.MethodPost {
		g.posts.Add(1)
	}
	g.hold.RLock()
	defer g.hold.RUnlock()
	g.service.ServeHTTP(w, r)
}

const connection = `$("#connection").textContent`

func testStoppedService(_ *testing.T, p playground) {
	p.shut()
	p.typePage(fixture.Product("Meanwhile"))
	p.expectPart(connection, "it may have stopped. Your text is safe.")
	p.click("#copy")
	p.expectPart(statusLine, "does not answer")
	p.open()
	p.shows("Meanwhile")
	p.expect(connection, "")
	p.expect(statusLine, "")

	p.shut()
	p.drop("a.html", fixture.Product("Dropped"))
	p.expectPart(statusLine, "a.html will open once it answers")
	p.open()
	p.shows("Dropped")
}

func testSlowService(_ *testing.T, p playground) {
	p.set("#source", tealProduct)
	p.view("items", "colour: teal")
	p.hold.Lock()
	release := sync.OnceFunc(p.hold.Unlock)
	defer release()

	// A row follows its text as that moves, and selects nothing once it has gone.
	p.set("#source", "<p>Some words in front.</p>"+tealProduct)
	p.expectPart(connection, "slow to answer")
	p.click(".value")
	p.expect(selection, `<b itemprop="colour">`)
	p.set("#source", fixture.Product("Another page altogether"))
	p.click(".value")
	p.expectPart(statusLine, "has changed")
	p.expect(selection, "")

	release()
	p.shows("Another page")
	p.expect(connection, "")
	p.expect(statusLine, "")
}
