package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/cache"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/from"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/options"
)

func pageOperands() usage.Operands {
	return usage.Operands{
		Name: "INPUT",
		Help: "A file, folder, URL or WARC archive, or - for standard input (the default).",
	}
}

// sourceOptions says how to get at pages.
func (env *environment) sourceOptions(v *options.Values) input.Options {
	workers := v.Inputs.Workers()
	env.limitCores(workers)
	client := &fetch.Client{
		Timeout:   v.Network.Timeout,
		Retries:   v.Network.Retries,
		UserAgent: cmp.Or(v.Network.UserAgent, userAgent()),
		Header:    v.Network.Header,
		Gate:      &gate.Gate{PerHost: v.Network.PerHost, Delay: v.Network.Delay},
	}
	s3.For(client)
	if !v.Inputs.Quiet {
		client.Gate.Slowed = func(host string, cause error) {
			env.console.Printf("itemgraph: %s: %v; slowing down", host, cause)
		}
	}
	return input.Options{
		Base: fetch.Redact(v.Page.Base), Encoding: v.Page.Encoding, Limits: v.Limits,
		Client: client, Workers: workers, Stdin: env.stdin,
	}
}

// openInputs returns the inputs that are named, followed by those of the lists.
func (env *environment) openInputs(v *options.Values, names []string) (*input.Inputs, error) {
	lists := v.Inputs.From
	if len(names)+len(lists) == 0 {
		names = []string{input.Stdin}
	}
	all := slices.Concat(names, lists)
	if first := slices.Index(all, input.Stdin); first >= 0 && slices.Contains(all[first+1:], input.Stdin) {
		return nil, usageError(errors.New("standard input can be named only once"))
	}
	if err := checkListOptions(&v.Inputs); err != nil {
		return nil, usageError(err)
	}
	filter, err := crawl.NewFilter(v.Inputs.Include, v.Inputs.Exclude)
	if err != nil {
		return nil, usageError(err)
	}
	inputs, err := env.openNamed(v, names)
	if err != nil {
		return nil, err
	}
	if len(lists) == 0 {
		return inputs, nil
	}
	env.lists = from.New(lists, from.Options{
		Options:      inputs.Options,
		Prefix:       v.Inputs.Prefix,
		IgnoreRobots: v.Network.IgnoreRobots,
		HasDelay:     v.Network.HasDelay,
		Follow:       v.Inputs.Follow,
		Filter:       filter,
		MaxPages:     v.Inputs.MaxPages,
		HasMaxPages:  v.Inputs.HasMaxPages,
		MayRead:      func(path string) bool { return env.guard.Input(path) == nil },
		Notify:       func(note input.Note) { inputs.Notify(note) }, // which a scan replaces
	})
	inputs.AddList(env.lists.Pages, env.lists.Columns)
	return inputs, nil
}

// openNamed returns the inputs that are named directly, with their cache and their way to the user.
func (env *environment) openNamed(v *options.Values, names []string) (*input.Inputs, error) {
	source := env.sourceOptions(v)
	var folder *cache.Folder
	if v.Network.Cache != "" {
		var err error
		folder, err = cache.Open(v.Network.Cache)
		if err != nil {
			return nil, usageError(fmt.Errorf("--cache needs a folder that can be written: %w", err))
		}
		source.Client.Cache = folder
	}
	inputs := input.Open(env.ctx, names, source)
	inputs.Notify = func(note input.Note) {
		// A loss that the user did not ask for is told even with --quiet.
		hitDefaultLimit := note.Code == input.NoteMaxPages && !v.Inputs.HasMaxPages
		isLoss := hitDefaultLimit || note.Code == input.NoteCache
		if isLoss || !v.Inputs.Quiet {
			env.console.Printf("itemgraph: %s", note.Text)
		}
	}
	if folder != nil {
		folder.Failed = func(err error) {
			inputs.Notify(input.Note{Code: input.NoteCache, Text: "the cache cannot keep every page: " + err.Error()})
		}
	}
	return inputs, nil
}

// checkListOptions refuses the options that would do nothing without --from.
func checkListOptions(in *options.Inputs) error {
	switch {
	case len(in.From) > 0:
	case in.Prefix != "":
		return errors.New("--prefix goes before the paths of a list, so it needs --from")
	case in.Follow, in.HasMaxPages, len(in.Include)+len(in.Exclude) > 0:
		return errors.New("--follow, --include, --exclude and --max-pages need --from, with a site or a list")
	}
	return nil
}

// showProgress draws a bar unless results are going to the same terminal.
func (env *environment) showProgress(v *options.Values, inputs *input.Inputs, toTerminal bool) (stop func()) {
	if v.Inputs.Quiet || toTerminal {
		return func() {}
	}
	if env.lists != nil {
		return env.console.ShowProgress(func() console.Progress {
			done, total := env.lists.Progress()
			return console.Progress{Done: done, Total: total, Pages: true}
		})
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
