package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The rows that take their inputs from a list.

const (
	hostCount    = 20
	pagesPerHost = 100
	latency      = 100 * time.Millisecond
	turnsPerHost = 2 // the command's default
)

// sites fetches pages from slow hosts on loopback, against the least time that politeness allows.
func (w *workshop) sites(p pages) {
	var servers []*http.Server
	defer func() {
		for _, server := range servers {
			server.Close()
		}
	}()
	hosts := sync.OnceValue(func() (addresses []string) {
		for i := range hostCount {
			listener := must(net.Listen("tcp", fmt.Sprintf("127.0.0.%d:0", i+1)))
			server := &http.Server{Handler: slowHost(p)}
			go server.Serve(listener)
			servers = append(servers, server)
			addresses = append(addresses, listener.Addr().String())
		}
		return addresses
	})
	least := func() float64 { return (pagesPerHost / turnsPerHost * latency).Seconds() }
	for _, order := range []struct {
		name   string
		hostOf func(line int) int
	}{
		{"interleaved", func(line int) int { return line % hostCount }},
		{"sorted by host", func(line int) int { return line / pagesPerHost }},
	} {
		list := w.list(hostCount*pagesPerHost, func(line int) string {
			return fmt.Sprintf("http://%s/%d", hosts()[order.hostOf(line)], line)
		})
		name := fmt.Sprintf("List of %d URLs on %d slow hosts, %s, against the time that politeness allows",
			hostCount*pagesPerHost, hostCount, order.name)
		w.timeRow(name, w.wall(list, "--syntax=all"), least)
	}
}

// slowHost answers a request for /N with page N, after the latency.
func slowHost(p pages) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(latency)
		page := p[must(strconv.Atoi(r.URL.Path[1:]))%len(p)]
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Length", strconv.Itoa(len(page)))
		must(w.Write(page))
	}
}

// longList shows that a list streams. The short one is long enough for the collector to have settled.
func (w *workshop) longList() {
	page := w.write("listed.html", []byte("<p itemscope>"))
	line := func(int) string { return page }
	long, short := w.list(1_000_000, line), w.list(50_000, line)
	w.sizeRow("List of a million lines, memory against fifty thousand", w.peak(long), w.peak(short))
}

// list returns the arguments that name a list of so many lines.
func (w *workshop) list(lines int, line func(int) string) inputs {
	return sync.OnceValue(func() []string {
		var text strings.Builder
		for i := range lines {
			text.WriteString(line(i) + "\n")
		}
		path := filepath.Join(must(os.MkdirTemp(w.folder, "list")), "list.txt")
		must(0, os.WriteFile(path, []byte(text.String()), 0o644))
		return []string{"--from", path}
	})
}
