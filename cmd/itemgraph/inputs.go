package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/settings"
)

// inputFlags say how to get at pages.
type inputFlags struct {
	Jobs  uint `short:"j" placeholder:"N" help:"Workers; all cores by default. The output does not depend on it."`
	Quiet bool `short:"q" help:"Report only failures."`

	Header    []string      `short:"H" sep:"none" group:"network" placeholder:"'NAME: VALUE'" help:"A header to send to each input's own host. Repeat for more."`
	UserAgent string        `group:"network" placeholder:"TEXT" help:"The User-Agent header; itemgraph/VERSION by default."`
	Timeout   time.Duration `group:"network" default:"30s" help:"Time for one attempt at a page; for an archive, the longest silence."`
	Retries   uint          `group:"network" default:"3" help:"Further attempts after a lost connection, a 429 or a 5xx."`

	settings.Limits `group:"limits"`
}

const maxJobs = 1024

func (f *inputFlags) workers() int { return cmp.Or(int(min(f.Jobs, maxJobs)), runtime.GOMAXPROCS(0)) }

func userAgent() string { return "itemgraph/" + strings.Trim(version(), "v()") }

func (f *inputFlags) sourceOptions(env *environment, page settings.Page) (input.Options, error) {
	env.limitCores(f.workers())
	client := &fetch.Client{Timeout: f.Timeout, Retries: int(f.Retries), UserAgent: cmp.Or(f.UserAgent, userAgent()), Header: http.Header{}}
	for _, header := range f.Header {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return input.Options{}, usageError(fmt.Errorf("--header needs the form 'Name: value'"))
		}
		client.Header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	return input.Options{
		Base: page.Base, Encoding: page.Encoding, Limits: f.Limits.Set(), Client: client, Workers: f.workers(), Stdin: env.stdin,
	}, usageError(page.Check())
}

func (f *inputFlags) open(env *environment, page settings.Page, names []string) (*input.Inputs, error) {
	options, err := f.sourceOptions(env, page)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = []string{input.Stdin}
	}
	if first := slices.Index(names, input.Stdin); first >= 0 && slices.Contains(names[first+1:], input.Stdin) {
		return nil, usageError(fmt.Errorf("standard input can be named only once"))
	}
	return input.Open(env.ctx, names, options), nil
}

// showProgress draws a bar unless results are going to the same terminal.
func (f *inputFlags) showProgress(env *environment, inputs *input.Inputs, toTerminal bool) (stop func()) {
	if f.Quiet || toTerminal {
		return func() {}
	}
	ctx, cancel := context.WithCancel(env.ctx)
	localSize := sync.OnceValue(func() int64 { return inputs.LocalSize(ctx) })
	stopBar := env.console.ShowProgress(func() console.Progress {
		total := localSize()
		read, downloads := inputs.Progress()
		return console.Progress{Done: read, Total: total + downloads}
	})
	return func() {
		cancel()
		stopBar()
	}
}

// A tally counts what came of the inputs, and reports their failures.
type tally struct {
	pages, failures int
	skipped         map[string]int
}

// add reports whether the outcome is that of a page that was read.
func (t *tally) add(env *environment, page *input.Page, skip input.Skip, err error) bool {
	switch {
	case skip != "":
		if t.skipped == nil {
			t.skipped = map[string]int{}
		}
		t.skipped[string(skip)]++
	case err != nil:
		t.failures++
		env.console.Printf("itemgraph: %s: %v", page.Label, err)
	default:
		t.pages++
	}
	return err == nil
}

// summarize says what was passed over, and when there was nothing else.
func (t *tally) summarize(env *environment, quiet bool) {
	if len(t.skipped) > 0 && !quiet {
		env.console.Printf("itemgraph: pages read: %d; skipped %s", t.pages, describeCounts(t.skipped))
	} else if t.pages+t.failures == 0 && !quiet {
		env.console.Printf("itemgraph: no pages were found")
	}
}

func describeCounts(counts map[string]int) string {
	var parts []string
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s: %d", what, counts[what]))
	}
	return strings.Join(parts, ", ")
}
