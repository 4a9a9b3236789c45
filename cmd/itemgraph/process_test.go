//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// snapshot returns every file under a folder, hidden ones too.
func snapshot(folder string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if data, readErr := os.ReadFile(filepath.Join(folder, path)); err == nil && readErr == nil {
			files[path] = string(data)
		}
		return nil
	})
	return files
}

func archives(t *testing.T, count, pages int) string {
	folder := t.TempDir()
	for i := range count {
		archive := fixture.Gzip(fixture.Crawl(fmt.Sprint("s", i), pages, 500)...)
		fixture.Must(0, os.WriteFile(fmt.Sprintf("%s/%02d.warc.gz", folder, i), archive, 0o644))
	}
	return folder
}

func batchOf(output string, inputs ...string) []string {
	return append([]string{"batch", "-f", "nquads", "--compress", "gzip", "-o", output}, inputs...)
}

// finish reruns a batch, and compares its folder with that of an undisturbed one.
func finish(t *testing.T, output string, want map[string]string, inputs ...string) {
	t.Helper()
	if r := execute(t, nil, batchOf(output, inputs...)...); r.status != 0 || !maps.Equal(snapshot(output), want) {
		t.Fatalf("the rerun left %d files, want %d: %s", len(snapshot(output)), len(want), r.stderr)
	}
}

func undisturbed(t *testing.T, inputs ...string) (map[string]string, time.Duration) {
	output := t.TempDir()
	started := time.Now()
	fixture.Must(exec.Command("itemgraph", batchOf(output, inputs...)...).Output())
	return snapshot(output), time.Since(started)
}

func TestBatchSurvivesKills(t *testing.T) {
	input := archives(t, 8, 400)
	want, duration := undisturbed(t, input)
	random := rand.New(rand.NewPCG(6, 20))
	wanted := 20
	if testing.Short() {
		wanted = 1
	}
	for kills := 0; kills < wanted; {
		output := t.TempDir()
		for range 2 {
			command := exec.Command("itemgraph", batchOf(output, input)...)
			fixture.Must(0, command.Start())
			time.Sleep(time.Duration(random.Int64N(int64(duration))))
			_ = command.Process.Kill()
			if command.Wait() != nil {
				kills++ // it had not ended by itself
			}
			for name, content := range snapshot(output) {
				if !strings.HasSuffix(name, ".partial") && content != want[name] {
					t.Fatalf("%s appeared before it was complete", name)
				}
			}
		}
		finish(t, output, want, input)
	}
}

func TestBatchSurvivesAFullDisk(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs large archives")
	}
	input := archives(t, 6, 2000)
	output := t.TempDir()
	want, _ := undisturbed(t, input)
	// Where we may not mount a small disk, a limit on file size fails the same writes.
	limited := []string{"-c", `ulimit -f 16; exec itemgraph "$@"`, "-"}
	command := exec.Command("sh", append(limited, batchOf(output, input)...)...)
	free := func() {}
	if exec.Command("mount", "-t", "tmpfs", "-o", "size=128k", "tmpfs", output).Run() == nil {
		defer exec.Command("umount", output).Run()
		command = exec.Command("itemgraph", batchOf(output, input)...)
		free = func() { fixture.Must(exec.Command("mount", "-o", "remount,size=16m", output).Output()) }
	}
	messages, err := command.CombinedOutput()
	full := bytes.Contains(messages, []byte("no space left")) || bytes.Contains(messages, []byte("file too large"))
	if err == nil || !full {
		t.Fatalf("got %v: %s", err, messages)
	}
	t.Logf("%.150s", messages)
	free()
	finish(t, output, want, input)
}

func TestBatchSurvivesACutDownload(t *testing.T) {
	archive := fixture.Gzip(fixture.Crawl("a", 300, 500)...)
	var cut, resumable atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if resuming := r.Header.Get("Range") != ""; cut.Load() && resuming && !resumable.Load() {
			w.WriteHeader(http.StatusGone)
		} else if cut.Load() && !resuming {
			w.Header().Set("Content-Length", fmt.Sprint(len(archive)))
			w.Write(archive[:len(archive)/2])
		} else {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(archive))
		}
	}))
	defer server.Close()
	input := server.URL + "/a.warc.gz"
	output := t.TempDir()
	want, _ := undisturbed(t, input)
	cut.Store(true)
	if r := execute(t, nil, batchOf(output, input)...); r.status != 1 || len(snapshot(output)) != 1 {
		t.Fatalf("a lost download left %d files: %s", len(snapshot(output)), r.stderr)
	}
	resumable.Store(true)
	finish(t, output, want, input)
}

func TestInterruptKeepsTheOldOutput(t *testing.T) {
	folder := t.TempDir()
	waiting := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(waiting)
		<-r.Context().Done()
	}))
	defer server.Close()
	fixture.Must(0, os.WriteFile(folder+"/out.jsonl", []byte("old"), 0o644))
	command := exec.Command("itemgraph", "-o", folder+"/out.jsonl", archives(t, 1, 5), server.URL)
	fixture.Must(0, command.Start())
	<-waiting
	fixture.Must(0, command.Process.Signal(os.Interrupt))
	_ = command.Wait()
	if command.ProcessState.ExitCode() != 130 || !maps.Equal(snapshot(folder), map[string]string{"out.jsonl": "old"}) {
		t.Errorf("%v, and the folder has %v", command.ProcessState, snapshot(folder))
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	var stderr bytes.Buffer
	command := exec.Command("itemgraph", archives(t, 1, 3000))
	command.Stderr = &stderr
	stdout := fixture.Must(command.StdoutPipe())
	fixture.Must(0, command.Start())
	fixture.Must(bufio.NewReader(stdout).ReadString('\n'))
	stdout.Close()
	_ = command.Wait()
	if command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE || stderr.Len() > 0 {
		t.Errorf("%v: %s", command.ProcessState, &stderr)
	}
}

func TestServeFinishesItsRequestsBeforeItStops(t *testing.T) {
	command := exec.Command("itemgraph", "serve", "--listen", "127.0.0.1:0")
	log := json.NewDecoder(fixture.Must(command.StderrPipe()))
	fixture.Must(0, command.Start())
	defer command.Process.Kill()
	var line struct{ URL string }
	fixture.Must(0, log.Decode(&line))

	page := fixture.Product("Lamp")
	connection := fixture.Must(net.Dial("tcp", strings.Trim(line.URL[len("http:"):], "/")))
	defer connection.Close()
	const header = "POST /extract HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
	fmt.Fprintf(connection, header, len(page))
	fixture.Must(connection.Read(make([]byte, 100))) // the handler has started
	fixture.Must(0, command.Process.Signal(syscall.SIGTERM))
	fixture.Must(0, log.Decode(&line))
	fmt.Fprint(connection, page)
	if reply, _ := io.ReadAll(connection); !bytes.Contains(reply, []byte("Lamp")) || command.Wait() != nil {
		t.Errorf("%v after %s", command.ProcessState, reply)
	}
}
