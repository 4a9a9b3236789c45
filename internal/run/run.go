// Package run takes many pages through extraction and writing, in parallel and in order.
package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/run/ordered"
)

// An Outcome is what came of one page, or of one thing that was met in its place.
type Outcome[Result any] struct {
	Page   *input.Page
	Bytes  int // of the page
	Result Result
	Err    error
}

// Skipped returns why the outcome is not that of a page, or "".
func (o *Outcome[Result]) Skipped() input.Skip {
	skip, _ := errors.AsType[input.Skip](o.Err)
	return skip
}

// Each loads every page and calls work on it in parallel, then emit in order. Pages are fetched from many hosts at
// once, whatever the number of workers.
//
// Work also returns the bytes that its result holds. Only emit's error, or the context's, ends the run.
func Each[Result any](ctx context.Context, inputs *input.Inputs, workers int,
	work func(*input.Page, []byte) (Result, int, error), emit func(*Outcome[Result]) error,
) error {
	// After an error, the fetches that are under way must not be waited for.
	fetching, stopFetching := context.WithCancel(ctx)
	defer stopFetching()
	hosts := ordered.Lanes[*input.Page]{
		Of:   func(p *input.Page) string { return fetch.Host(p.Remote) },
		Wait: func(p *input.Page) { p.Fetch(fetching) },
	}
	if inputs.Client != nil && inputs.Client.Gate != nil {
		hosts.Width = inputs.Client.Gate.PerHost
	}
	load := func(p *input.Page) (_ *Outcome[Result], held int) {
		defer p.Release()
		data, err := p.Load(fetching)
		o := &Outcome[Result]{Page: p, Err: err}
		if err == nil {
			o.Bytes = len(data)
			o.Result, held, o.Err = work(p, data)
		}
		return o, held
	}
	err := ordered.Map(inputs.Pages(fetching), workers, hosts, load, func(o *Outcome[Result]) error {
		err := ctx.Err()
		if err == nil {
			err = emit(o)
		}
		if err != nil {
			stopFetching()
		}
		return err
	})
	err = cmp.Or(err, ctx.Err())
	if err == nil && inputs.Client != nil && inputs.Client.Cache != nil {
		inputs.Client.Cache.Finish()
	}
	return err
}
