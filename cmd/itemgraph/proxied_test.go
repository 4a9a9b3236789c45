package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A proxy is a loopback server that stands for every host that has a name. The command reaches it from a child
// process, since Go reads the proxy variables only once.
type proxy struct{ url string }

func newProxy(t *testing.T, hosts http.Handler) proxy {
	server := httptest.NewServer(hosts)
	t.Cleanup(server.Close)
	return proxy{server.URL}
}

func (p proxy) command(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "itemgraph", args...)
	command.Env = append(os.Environ(), "HTTP_PROXY="+p.url, "HTTPS_PROXY="+p.url, "NO_PROXY=", "no_proxy=",
		"AWS_EC2_METADATA_DISABLED=true")
	return command
}

func (p proxy) execute(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := p.command(t, args...)
	command.Stdin = strings.NewReader(stdin)
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}
