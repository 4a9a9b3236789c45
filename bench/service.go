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
	"path/filepath"
	"regexp"
	"strconv"

	"golang.org/x/net/html"
)

// baselineServerFlag makes this program a server that only parses what it is sent.
const baselineServerFlag = "-serve-baseline"

func serveBaseline() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	fmt.Fprintf(os.Stderr, `{"url": "http://%v/"}`, listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = html.Parse(r.Body) })))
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
	folder, script := w.saved(p), filepath.Join(w.folder, "post.lua")
	load := func(server func() *exec.Cmd) probe {
		return func() float64 {
			command := server()
			messages := must(command.StderrPipe())
			must(0, command.Start())
			defer command.Wait()
			defer command.Process.Kill()
			var started struct{ URL string }
			must(0, json.NewDecoder(messages).Decode(&started))
			go io.Copy(io.Discard, messages)
			report := must(exec.Command("wrk", "-t1", "-c16", "-d3s", "-s", script, started.URL+"extract?base="+address, "--", folder()[0], strconv.Itoa(len(p))).Output())
			if bytes.Contains(report, []byte("Non-2xx")) {
				log.Panicf("some requests failed:\n%s", report)
			}
			return must(strconv.ParseFloat(string(requestRate.FindSubmatch(report)[1]), 64))
		}
	}
	w.row("Service under `wrk`, against a handler that only parses", func() (_, _, _ string) {
		must(0, os.WriteFile(script, []byte(wrkScript), 0o644))
		a, b := compare(load(func() *exec.Cmd { return w.itemgraph("serve", "--listen=127.0.0.1:0") }),
			load(func() *exec.Cmd { return exec.Command(must(os.Executable()), baselineServerFlag) }))
		return fmt.Sprintf("%.0f requests/s", a), fmt.Sprintf("%.0f requests/s", b), fmt.Sprintf("%.2f×", a/b)
	})
}
