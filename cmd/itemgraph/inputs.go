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
	"github.com/itemgraph/itemgraph/internal/options"
)

func pageOperands() usage.Operands {
	return usage.Operands{Name: "INPUT", Help: "A file, folder, URL or WARC archive, or - for standard input (the default)."}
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
	}
	return input.Options{
		Base: v.Page.Base, Encoding: v.Page.Encoding, Limits: v.Limits, Client: client, Workers: workers, Stdin: env.stdin,
	}
}

func (env *environment) openInputs(v *options.Values, names []string) (*input.Inputs, error) {
	if len(names) == 0 {
		names = []string{input.Stdin}
	}
	if first := slices.Index(names, input.Stdin); first >= 0 && slices.Contains(names[first+1:], input.Stdin) {
		return nil, usageError(errors.New("standard input can be named only once"))
	}
	return input.Open(env.ctx, names, env.sourceOptions(v)), nil
}

// showProgress draws a bar unless results are going to the same terminal.
func (env *environment) showProgress(v *options.Values, inputs *input.Inputs, toTerminal bool) (stop func()) {
	if v.Inputs.Quiet || toTerminal {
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
