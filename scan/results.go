package scan

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/item"
)

const noThing = "pages with no such thing"

// results yields what each page's document gives. That is worked out in parallel.
func results[T any](
	ctx context.Context, options Options, names []string, of func(*item.Document) ([]T, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		// Options that are wrong would fail every page.
		if _, err := itemgraph.ExtractContext(ctx, nil, options.Reading); err != nil {
			yield(none, err)
			return
		}
		var firstSkip input.Skip
		anyPage := false
		for o := range outcomes(ctx, &options, names, of) {
			skip := o.Skipped()
			anyPage = anyPage || skip == ""
			switch {
			case skip != "":
				firstSkip = cmp.Or(firstSkip, skip)
				options.skip(o.Page, string(skip))
			case o.Err != nil:
				if !yield(none, errorOf(o.Page, o.Err)) {
					return
				}
			case len(o.Result) == 0:
				options.skip(o.Page, noThing)
			}
			for _, result := range o.Result {
				if !yield(result, nil) {
					return
				}
			}
		}
		if ctx.Err() != nil {
			yield(none, ctx.Err())
		} else if !anyPage && firstSkip != "" {
			yield(none, fmt.Errorf("%w; skipped %s", ErrNoPages, firstSkip))
		}
	}
}

func (o *Options) skip(page *input.Page, reason string) {
	if o.Skipped != nil {
		o.Skipped(page.Label, reason)
	}
}

// outcomes runs the command's loop over the inputs, and hands what comes of each page to the caller's goroutine.
// It ends early only with the context.
func outcomes[T any](
	ctx context.Context, options *Options, names []string, of func(*item.Document) ([]T, error),
) iter.Seq[*run.Outcome[[]T]] {
	return func(yield func(*run.Outcome[[]T]) bool) {
		ctx, stop := context.WithCancel(ctx)
		work := func(p *input.Page, data []byte) (_ []T, held int, _ error) {
			doc, err := run.Extract(ctx, p, data, options.Reading)
			if err != nil {
				return nil, 0, err
			}
			doc.Input = p.Input
			found, err := of(doc)
			if err != nil {
				return nil, 0, err
			}
			return found, run.HeldSize(doc, len(data)), nil
		}
		ready := make(chan *run.Outcome[[]T], options.workers())
		go func() {
			defer close(ready)
			inputs := input.Open(ctx, names, options.source())
			_ = run.Each(ctx, inputs, options.workers(), work, func(o *run.Outcome[[]T]) error {
				ready <- o
				return nil
			})
		}()
		defer func() {
			stop()
			for range ready { // until the workers have closed their files
			}
		}()
		for o := range ready {
			if ctx.Err() != nil || !yield(o) {
				return
			}
		}
	}
}
