package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"

	"golang.org/x/net/html"
)

// baselineServerFlag makes this program a server that only parses what it is sent.
const baselineServerFlag = "-serve-baseline"

func serveBaseline() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	fmt.Fprintf(os.Stderr, `{"url": "http://%v/"}`, listener.Addr())
	parse := func(_ http.ResponseWriter, r *http.Request) { _, _ = html.Parse(r.Body) }
	log.Fatal(http.Serve(listener, http.HandlerFunc(parse)))
}

// wrkScript posts the numbered pages of a folder in turn.
const wrkScript = `
local requests, turn = {}, 0
function init(args)
  for i = 0, tonumber(args[2]) - 1 do
    local file = io.open(args[1] .. "/" .. i .. ".html", "rb")
    requests[i + 1] = wrk.format("POST", nil, {["Content-Type"] = "text/html"}, file:read("*a"))
    file:close()
  end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
`

var requestRate = regexp.MustCompile(`Requests/sec:\s*([\d.]+)`)

func (w *workshop) service(p pages) {
	if _, err := exec.LookPath("wrk"); err != nil {
		log.Print("the service is not measured, since wrk is not installed")
		return
	}
	folder := w.saved(p)
	script := w.write("post.lua", []byte(wrkScript))
	load := func(server *exec.Cmd) float64 {
		messages := must(server.StderrPipe())
		must(0, server.Start())
		defer server.Wait()
		defer server.Process.Kill()
		var started struct{ URL string }
		must(0, json.NewDecoder(messages).Decode(&started))
		go io.Copy(io.Discard, messages)
		url := started.URL + "extract?base=" + address
		wrk := exec.Command("wrk", "-t1", "-c16", "-d3s", "-s", script, url, "--", folder()[0], strconv.Itoa(len(p)))
		report := must(wrk.Output())
		if bytes.Contains(report, []byte("Non-2xx")) {
			log.Panicf("some requests failed:\n%s", report)
		}
		return must(strconv.ParseFloat(string(requestRate.FindSubmatch(report)[1]), 64))
	}
	w.ratioRow("Service under `wrk`, against a handler that only parses",
		func(rate float64) string { return fmt.Sprintf("%.0f requests/s", rate) },
		func() float64 { return load(w.itemgraph("serve", "--listen=127.0.0.1:0")) },
		func() float64 { return load(exec.Command(must(os.Executable()), baselineServerFlag)) })
}
