package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// The rows that run the command. Its output goes to a file.

func (w *workshop) build(name, source string) string {
	binary := filepath.Join(w.folder, name+".exe")
	command := exec.Command("go", "build", "-o", binary, source)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	must(0, command.Run())
	return binary
}

func (w *workshop) itemgraph(args ...string) *exec.Cmd {
	if w.binary == "" {
		w.binary = w.build("itemgraph", "./cmd/itemgraph")
	}
	return exec.Command(w.binary, args...)
}

// run returns the time on the clock, and that of the processors in user and kernel code.
func (w *workshop) run(command *exec.Cmd) (wall, cpu float64) {
	out := must(os.CreateTemp(w.folder, "output"))
	defer os.Remove(out.Name())
	defer out.Close()
	command.Stdout = out
	started := time.Now()
	must(0, command.Run())
	return time.Since(started).Seconds(), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// inputs are made only if a row needs them.
type inputs func() []string

func (in inputs) times(n int) inputs { return func() []string { return slices.Repeat(in(), n) } }

func (w *workshop) extraction(in inputs, flags ...string) *exec.Cmd {
	return w.itemgraph(slices.Concat([]string{"--quiet", "--base", address}, flags, in())...)
}

func (w *workshop) wall(in inputs, flags ...string) probe {
	return func() float64 { wall, _ := w.run(w.extraction(in, flags...)); return wall }
}

func (w *workshop) cpu(in inputs, flags ...string) probe {
	return func() float64 { _, cpu := w.run(w.extraction(in, flags...)); return cpu }
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// peak gives the command's greatest resident size in bytes, on Linux. What wait
// reports would be this process's own, which the child starts as a copy of.
func (w *workshop) peak(in inputs) probe {
	return func() (size float64) {
		command := w.extraction(in)
		must(0, command.Start())
		for ; ; time.Sleep(5 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			match := peakMemory.FindSubmatch(status)
			if match == nil {
				must(0, command.Wait())
				return size
			}
			size = 1024 * must(strconv.ParseFloat(string(match[1]), 64))
		}
	}
}

func (w *workshop) saved(p pages) inputs {
	return sync.OnceValue(func() []string {
		folder := must(os.MkdirTemp(w.folder, "pages"))
		for i, page := range p {
			must(0, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".html")), page, 0o644))
		}
		return []string{folder}
	})
}

func (w *workshop) commands(p pages) {
	folder := w.saved(p)
	for _, name := range []string{"jsonl", "nquads"} {
		w.speedRow("Command, pages with microdata to `"+name+"`", p.size(), w.cpu(folder, "--jobs=1", "--format="+name), p.baseline())
	}
	tenfold := folder.times(10)
	w.speedRow("Command, a folder on two cores, against one", 10*p.size(), w.wall(tenfold, "--jobs=2"), w.wall(tenfold, "--jobs=1"))
	w.row("Command, time for ten times the pages, against once", func() (_, _, _ string) { return times(compare(w.wall(tenfold), w.wall(folder))) })
	w.row("Command, memory for ten times the pages, against once", func() (_, _, _ string) { return sizes(compare(w.peak(tenfold), w.peak(folder))) })
}

func (w *workshop) archive(p pages) {
	compressed := sync.OnceValue(func() []byte {
		var records []string
		for i, page := range p {
			records = append(records, fixture.Response(fmt.Sprint(address, i), string(page)))
		}
		return fixture.Gzip(records...)
	})
	copies := func(n int) inputs {
		return sync.OnceValue(func() []string {
			path := filepath.Join(w.folder, fmt.Sprint(n, ".warc.gz"))
			must(0, os.WriteFile(path, bytes.Repeat(compressed(), n), 0o644))
			return []string{path}
		})
	}
	once, tenfold := copies(1), copies(10)
	inflate := timed(func() {
		file := must(os.Open(once()[0]))
		defer file.Close()
		must(io.Copy(io.Discard, must(gzip.NewReader(file))))
	})
	w.speedRow("Archive on one core, against inflating it alone", p.size(), w.cpu(once, "--jobs=1"), inflate)
	w.speedRow("Archive on two cores, against one", p.size(), w.wall(once, "--jobs=2"), w.wall(once, "--jobs=1"))
	w.row("Archive, memory for ten times the size, against once", func() (_, _, _ string) { return sizes(compare(w.peak(tenfold), w.peak(once))) })
	w.speedRow("Archive in a batch on one core, against inflating it alone", p.size(), func() float64 {
		_, cpu := w.run(w.itemgraph("batch", "--quiet", "--jobs=1", "-o", must(os.MkdirTemp(w.folder, "batch")), once()[0]))
		return cpu
	}, inflate)
}

func sizes(a, b float64) (_, _, ratio string) {
	return fmt.Sprintf("%.0f MB", a/1e6), fmt.Sprintf("%.0f MB", b/1e6), fmt.Sprintf("%.2f×", a/b)
}

func (w *workshop) startUp() {
	w.row("Command on one small page, against an empty program", func() (_, _, _ string) {
		source, page := filepath.Join(w.folder, "empty.go"), filepath.Join(w.folder, "page.html")
		must(0, os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o644))
		must(0, os.WriteFile(page, fixture.Listing(2), 0o644))
		empty := w.build("empty", source)
		w.run(w.itemgraph(page)) // built before the clock starts
		a, b := compare(timed(func() { w.run(w.itemgraph(page)) }), timed(func() { w.run(exec.Command(empty)) }))
		ours, baseline, _ := times(a, b)
		return ours, baseline, fmt.Sprintf("+%.1f ms", 1e3*(a-b))
	})
}
