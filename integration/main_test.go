//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// scratch holds the built command, which is first on the PATH, and what the tests share.
var (
	scratch  string
	cleanups []func()
)

func TestMain(m *testing.M) {
	scratch = fixture.Must(os.MkdirTemp("", "itemgraph-integration"))
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "bin", "itemgraph")
	build := exec.Command("go", "build", "-trimpath", "-o", binary, "./cmd/itemgraph")
	build.Dir = fixture.Root()
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	fixture.Must(0, build.Run())
	os.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	os.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	os.Setenv("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC") // short jobs do not repay more
	os.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	m.Run()
	for _, cleanup := range cleanups {
		cleanup()
	}
}

// A shell runs commands in a folder, with more variables.
type shell struct {
	t   testing.TB
	dir string
	env []string
}

func newShell(t testing.TB, env ...string) shell { return shell{t, t.TempDir(), env} }

func (s shell) try(name string, args ...string) (stdout, stderr string, err error) {
	var out, messages bytes.Buffer
	command := exec.CommandContext(s.t.Context(), name, args...)
	command.Dir = s.dir
	command.Env = append(os.Environ(), s.env...)
	command.Stdout = &out
	command.Stderr = &messages
	err = command.Run()
	return out.String(), messages.String(), err
}

// run returns the output of a command that must succeed.
func (s shell) run(name string, args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.try(name, args...)
	if err != nil {
		s.t.Fatalf("%s %.300q: %v\n%s\n%s", name, args, err, tail(stdout), tail(stderr))
	}
	return stdout
}

func (s shell) script(name string, args ...string) string {
	s.t.Helper()
	return s.run("python3", append([]string{filepath.Join(fixture.Root(), "integration", "scripts", name)}, args...)...)
}

func (s shell) write(name, content string) string {
	path := filepath.Join(s.dir, name)
	fixture.Must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	fixture.Must(0, os.WriteFile(path, []byte(content), 0o777))
	return path
}

func tail(s string) string { return s[max(len(s)-3000, 0):] }

var crawlOnce sync.Once

// realCrawl returns an archive of the real pages.
func realCrawl(t testing.TB) string {
	pages := fixture.Path(t, "pages")
	path := filepath.Join(scratch, "pages.warc")
	crawlOnce.Do(func() {
		var archive strings.Builder
		for _, page := range fixture.Pages(t) {
			archive.WriteString(fixture.Response(page.URL, string(page.HTML)))
		}
		fixture.Must(0, os.WriteFile(path, []byte(archive.String()), 0o644))
	})
	t.Log("the pages are from", pages)
	return path
}

// serve starts the service on loopback, and returns its URL.
func serve(t testing.TB) string {
	command := exec.CommandContext(t.Context(), "itemgraph", "serve", "--quiet", "--listen=127.0.0.1:0")
	log := fixture.Must(command.StderrPipe())
	fixture.Must(0, command.Start())
	var started struct{ URL string }
	fixture.Must(0, json.NewDecoder(log).Decode(&started))
	go io.Copy(io.Discard, log)
	t.Cleanup(func() { _ = command.Wait() })
	return started.URL
}

func freePorts(n int) (ports []string) {
	for range n {
		listener := fixture.Must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}
