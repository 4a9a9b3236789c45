package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// The rows that find a site's pages by its links.

const (
	sitePages   = 2000
	siteLatency = 20 * time.Millisecond
)

// A linkedSite has no sitemap. Its pages make a tree, and each also links to the same menu.
type linkedSite struct {
	latency   time.Duration
	downloads atomic.Int64
}

func (s *linkedSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	time.Sleep(s.latency)
	n, err := strconv.Atoi("0" + r.URL.Path[1:])
	const version = `"1"`
	switch {
	case err != nil:
		http.NotFound(w, r)
		return
	case r.Header.Get("If-None-Match") == version:
		w.WriteHeader(http.StatusNotModified)
		return
	}
	s.downloads.Add(1)
	w.Header().Set("Content-Type", "text/html")
	w.Header().Set("ETag", version)
	const menu, children, paragraphs = 50, 10, 1000
	for i := 1; i <= menu; i++ {
		fmt.Fprintf(w, `<li><a href="/%d">Department</a>`, i)
	}
	for i := n*children + 1; i <= (n+1)*children && i < sitePages; i++ {
		fmt.Fprintf(w, `<li><a href="/%d">Related</a>`, i)
	}
	text := strings.Repeat(`<p class="text">Some <b>words</b> about this lamp.`, paragraphs)
	fmt.Fprint(w, fixture.Product("Lamp"), text)
}

// followRows have the host on loopback. Politeness allows two requests at a time.
func (w *workshop) followRows() {
	slow, quick := &linkedSite{latency: siteLatency}, new(linkedSite)
	from := func(site http.Handler) (inputs, func()) {
		server := httptest.NewServer(site)
		return func() []string { return []string{"--table=product", "--from", server.URL} }, server.Close
	}
	slowSite, closeSlow := from(slow)
	defer closeSlow()
	quickSite, closeQuick := from(quick)
	defer closeQuick()

	least := func() float64 { return (sitePages / turnsPerHost * siteLatency).Seconds() }
	w.timeRow("Site of 2,000 pages by its links, against the time that politeness allows", w.wall(slowSite), least)
	w.row("Site of 2,000 pages, those downloaded by a second run, against the first", func() cells {
		run := w.wall(quickSite, "--cache", must(os.MkdirTemp(w.folder, "cache")))
		run()
		first := quick.downloads.Swap(0)
		run()
		second := quick.downloads.Load()
		return cells{fmt.Sprint(second), fmt.Sprint(first), times(float64(second) / float64(first))}
	})
	w.sizeRow("Site with a million known URLs, memory against ten thousand", w.knowing(1000), w.knowing(10))
}

// knowing gives the peak memory of a run that has met a thousand links on each of so many pages, and has yet to
// follow them. The URLs have about 90 characters, and few in common past their folder.
func (w *workshop) knowing(lists int) probe {
	return func() float64 {
		const links = 1000
		// The products come after all the lists, and no more than 16 visits are under way.
		const sureOfLists = 32
		var products atomic.Int64
		hasMetAll := make(chan struct{})
		signal := sync.OnceFunc(func() { close(hasMetAll) })
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			list, err := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/list/"))
			switch {
			case r.URL.Path == "/":
				for i := range lists {
					fmt.Fprintf(w, `<a href="/list/%d"></a>`, i)
				}
			case err == nil:
				for i := range links {
					const scatter = 0x9E3779B97F4A7C15
					id := uint64(list*links + i)
					fmt.Fprintf(w, `<a href="/products/%x-brass-desk-lamp-with-green-shade-%d"></a>`, id*scatter, id)
				}
			case products.Add(1) > sureOfLists:
				signal()
			}
		}))
		defer server.Close()
		command := w.itemgraph("--quiet", "--max-pages=0", "--from", server.URL)
		must(0, command.Start())
		<-hasMetAll
		size, _ := residentPeak(command.Process.Pid)
		must(0, command.Process.Kill())
		_ = command.Wait() // it was killed
		return size
	}
}
