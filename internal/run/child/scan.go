package child

import (
	"context"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/run"
)

// pulse is how often a scan shows that it is alive, so that its parent can tell a slow host from a stuck child.
const pulse = 250 * time.Millisecond

// scan answers a request on inputs with the command's jsonl, a frame for each page.
func (s *session) scan(ctx context.Context, r *request) error {
	if err := s.in.skipBody(); err != nil {
		return err
	}
	v, err := parseOptions(ScanOptions(), r.Options)
	if err != nil {
		return s.refuse(optionFailure(err))
	}
	plan, err := v.Plan()
	if err != nil {
		return s.refuse(optionFailure(err))
	}
	frames := &scanFrames{out: s.out, diagnostics: r.Diagnostics, skipped: map[string]int{}}
	if len(r.Inputs)+len(v.Inputs.From) == 0 {
		return s.out.send(&reply{}, nil) // the command would read standard input
	}
	stopPulse := frames.startPulse()
	defer stopPulse()
	inputs, err := s.Open(v, r.Inputs)
	if err != nil {
		stopPulse()
		return s.refuse(optionFailure(err))
	}

	plan.Writing.Input = plan.Writing.Input || len(v.Inputs.From) > 0
	plan.Writing = run.WithColumns(ctx, plan.Writing, format.JSONL, inputs)
	extraction := run.Extraction{
		Options:    plan.Reading,
		Writer:     format.JSONL.NewWriter(frames, plan.Writing),
		Workers:    v.Inputs.Workers(),
		NameInputs: inputs.Many() || plan.Writing.Table != nil || plan.Writing.Input,
		Observe:    frames.observe,
	}
	if err := extraction.Run(ctx, inputs); err != nil {
		return err
	}
	if err := extraction.Writer.Close(); err != nil {
		return err
	}
	stopPulse()
	return s.out.send(&reply{Skipped: frames.skipped}, nil)
}

// scanFrames turns what an extraction observes and writes into frames.
type scanFrames struct {
	out         *frameWriter
	diagnostics bool   // are wanted
	page        string // the one that was observed last, whose lines are written next
	skipped     map[string]int
}

func (f *scanFrames) observe(o *run.Outcome[run.Extracted]) error {
	f.page = o.Page.Label
	header := reply{Page: f.page, More: true}
	switch {
	case o.Skipped() != "":
		f.skipped[string(o.Skipped())]++
		return nil
	case o.Err != nil:
		header.Error = pageFailure(o.Err)
	case f.diagnostics && len(o.Result.Doc.Diagnostics) > 0:
		header.Diagnostics = diagnosticsOf(o.Result.Doc.Diagnostics)
	default:
		return nil
	}
	return f.out.send(&header, nil)
}

// Write sends whole lines, since a format's writer writes each page at once.
func (f *scanFrames) Write(lines []byte) (int, error) {
	if len(lines) == 0 {
		return 0, nil
	}
	return len(lines), f.out.send(&reply{Page: f.page, More: true}, lines)
}

// startPulse sends empty frames until the returned function is first called. None follows its return.
func (f *scanFrames) startPulse() (stop func()) {
	stopped := make(chan struct{})
	var pulsing sync.WaitGroup
	pulsing.Go(func() {
		ticks := time.Tick(pulse)
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				_ = f.out.send(&reply{More: true}, nil) // the scan's next frame meets the same error
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		pulsing.Wait()
	})
}
