package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// The rows that run the command. Its output goes to a file.

func (w *workshop) build(name, source string) string {
	binary := filepath.Join(w.folder, name+".exe")
	command := exec.Command("go", "build", "-o", binary, source)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	command.Stderr = os.Stderr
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
	state := command.ProcessState
	return time.Since(started).Seconds(), (state.UserTime() + state.SystemTime()).Seconds()
}

// inputs are made only if a row needs them.
type inputs func() []string

func (in inputs) times(n int) inputs { return func() []string { return slices.Repeat(in(), n) } }

func (w *workshop) extraction(in inputs, flags ...string) *exec.Cmd {
	return w.itemgraph(slices.Concat([]string{"--quiet", "--base", address}, flags, in())...)
}

func (w *workshop) wall(in inputs, flags ...string) probe {
	return func() float64 {
		wall, _ := w.run(w.extraction(in, flags...))
		return wall
	}
}

func (w *workshop) cpu(in inputs, flags ...string) probe {
	return func() float64 {
		_, cpu := w.run(w.extraction(in, flags...))
		return cpu
	}
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// residentPeak returns a process's greatest resident size in bytes, on Linux, for as long as it runs. What wait
// reports would be this process's own, which the child starts as a copy of.
func residentPeak(pid int) (size float64, isRunning bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := peakMemory.FindSubmatch(status)
	if match == nil {
		return 0, false
	}
	return 1024 * must(strconv.ParseFloat(string(match[1]), 64)), true
}

// peak gives the command's greatest resident size.
func (w *workshop) peak(in inputs) probe {
	return func() (size float64) {
		command := w.extraction(in)
		must(0, command.Start())
		for ; ; time.Sleep(5 * time.Millisecond) {
			latest, isRunning := residentPeak(command.Process.Pid)
			if !isRunning {
				must(0, command.Wait())
				return size
			}
			size = latest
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

// onOneCore compares the command on saved pages with the baseline.
func (w *workshop) onOneCore(name string, p pages, flags ...string) {
	w.speedRow(name, p.size(), w.cpu(w.saved(p), append(flags, "--jobs=1")...), p.baseline())
}

func (w *workshop) commands(p pages) {
	once := w.saved(p)
	tenfold := once.times(10) // since starting takes much of a shorter run
	baseline := func() float64 { return 10 * p.baseline()() }
	for _, flag := range []string{"--format=jsonl", "--format=nquads", "--table=auto"} {
		name := "Command, ten times the pages with microdata, `" + flag + "`"
		w.speedRow(name, 10*p.size(), w.cpu(tenfold, flag, "--jobs=1"), baseline)
	}
	oneCore, twoCores := w.wall(tenfold, "--jobs=1"), w.wall(tenfold, "--jobs=2")
	w.speedRow("Command, a folder on two cores, against one", 10*p.size(), twoCores, oneCore)
	w.timeRow("Command, time for ten times the pages, against once", w.wall(tenfold), w.wall(once))
	w.sizeRow("Command, memory for ten times the pages, against once", w.peak(tenfold), w.peak(once))
}

func (w *workshop) startUp() {
	w.row("Command on one small page, against an empty program", func() cells {
		source := w.write("empty.go", []byte("package main\n\nfunc main() {}\n"))
		page := w.write("page.html", fixture.Listing(2))
		empty := w.build("empty", source)
		w.run(w.itemgraph(page)) // built before the clock starts
		a, b := compare(timed(func() { w.run(w.itemgraph(page)) }), timed(func() { w.run(exec.Command(empty)) }))
		return cells{milliseconds(a), milliseconds(b), "+" + milliseconds(a-b)}
	})
}
