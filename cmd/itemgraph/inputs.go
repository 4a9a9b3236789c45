package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input"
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
		Base: v.Page.Base, Encoding: v.Page.Encoding, Limits: v.Limits,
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
	if v.Inputs.Prefix != "" && len(lists) == 0 {
		return nil, usageError(errors.New("--prefix goes before the paths of a list, so it needs --from"))
	}
	inputs := input.Open(env.ctx, names, env.sourceOptions(v))
	if len(lists) > 0 {
		collectAsUsual()
		env.lists = from.New(lists, from.Options{
			Options:      inputs.Options,
			Prefix:       v.Inputs.Prefix,
			IgnoreRobots: v.Network.IgnoreRobots,
			MayRead:      func(path string) bool { return env.guard.Input(path) == nil },
		})
		inputs.Add(env.lists.Pages)
	}
	return inputs, nil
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
