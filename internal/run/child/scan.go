package child

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/format/parquet"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/internal/run/call"
	"github.com/itemgraph/itemgraph/item"
)

// pulse is how often a scan shows that it is alive, so that its parent can tell a slow host from a stuck child.
const pulse = 250 * time.Millisecond

// A scanReply is the header of a frame of a scan.
type scanReply struct {
	call.Reply
	More    bool           `json:"more,omitempty"` // frames of this scan follow
	Skipped map[string]int `json:"skipped,omitempty"`
	// Columns names the cells that come from the page, where rows also have those of a list.
	Columns []string `json:"columns,omitempty"`
}

// scan answers a request on inputs with the command's jsonl, a frame for each page, or else with its Parquet.
func (s *session) scan(ctx context.Context, r *request) error {
	if err := s.in.skipBody(); err != nil {
		return err
	}
	f := format.JSONL
	if r.Parquet {
		f = parquet.Format
	}
	v, plan, err := planScan(r, f)
	if err != nil {
		return s.refuse(call.OptionRefusal(err))
	}
	frames := &scanFrames{out: s.out, diagnostics: r.Diagnostics, skipped: map[string]int{}}
	stopPulse := frames.startPulse()
	defer stopPulse()
	inputs, err := s.open(ctx, v, r.Inputs)
	if err != nil {
		stopPulse()
		return s.refuse(call.OptionRefusal(err))
	}

	inputs.Notify = frames.notify

	plan.Writing.Input = plan.Writing.Input || len(v.Inputs.From) > 0
	plan.Writing = run.WithColumns(ctx, plan.Writing, f, inputs)
	if len(plan.Writing.ListColumns) > 0 {
		if err := s.out.send(&scanReply{Columns: ownColumns(plan.Writing), More: true}, nil); err != nil {
			return err
		}
	}
	extraction := run.Extraction{
		Options:    plan.Reading,
		Writer:     f.NewWriter(frames, plan.Writing),
		Workers:    v.Inputs.Workers(),
		NameInputs: inputs.Many() || plan.Writing.Table != nil || plan.Writing.Input,
		Observe:    frames.observe,
	}
	if passesOver := call.PassesOver(v); passesOver != nil {
		extraction.Inspect = func(_ *item.Document, page []byte) bool { return passesOver(page) }
	}
	if err := extraction.Run(ctx, inputs); err != nil {
		return err
	}
	if err := extraction.Writer.Close(); err != nil {
		return err
	}
	stopPulse()
	last := scanReply{Skipped: frames.skipped}
	if !frames.metPage && len(r.Inputs)+len(v.Inputs.From) > 0 {
		last.Warn(call.NoPages(slices.Sorted(maps.Keys(frames.skipped))))
	}
	return s.out.send(&last, nil)
}

// planScan checks a scan's options, against each other and against the format.
func planScan(r *request, f *format.Format) (*options.Values, options.Plan, error) {
	v, err := call.ParseOptions(call.ScanOptions(), r.Options)
	if err != nil {
		return nil, options.Plan{}, err
	}
	if err := v.Extraction.Table.AddSources(r.Kinds); err != nil {
		return nil, options.Plan{}, err
	}
	v.Extraction.Format = f.Name
	plan, err := v.Plan()
	if err == nil {
		_, err = v.Extraction.ChooseFormat(true)
	}
	return v, plan, err
}

func ownColumns(writing format.Options) (names []string) {
	for _, field := range writing.Fields {
		names = append(names, field.Name())
	}
	if writing.Table != nil {
		for _, column := range writing.Table.Columns {
			names = append(names, column.Name)
		}
	}
	return names
}

func (s *session) open(ctx context.Context, v *options.Values, names []string) (*input.Inputs, error) {
	if len(names)+len(v.Inputs.From) == 0 {
		return input.Open(ctx, nil, input.Options{Workers: 1}), nil // the command would read standard input
	}
	return s.Open(v, names)
}

// scanFrames turns what an extraction observes and writes into frames.
type scanFrames struct {
	out         *frameWriter
	diagnostics bool   // are wanted
	page        string // the one that was observed last, whose lines are written next
	metPage     bool   // that was read, or failed
	skipped     map[string]int
}

func (f *scanFrames) observe(o *run.Outcome[run.Extracted]) error {
	f.page = o.Page.Label
	if o.Skipped() != "" {
		f.skipped[string(o.Skipped())]++
		return nil
	}
	f.metPage = true
	reply := call.Reply{Page: f.page}
	if o.Err != nil {
		reply.Error = call.PageFailure(o.Err)
	} else {
		reply.Tell(o.Result.Doc.Diagnostics, f.diagnostics)
		if o.Result.Flagged {
			reply.Warn(call.OtherSyntaxes)
		}
		if o.Page.Record.Truncated {
			reply.Warn(call.Truncated)
		}
	}
	if reply.Error == nil && len(reply.Diagnostics)+len(reply.Warnings) == 0 {
		return nil
	}
	return f.out.send(&scanReply{Reply: reply, More: true}, nil)
}

func (f *scanFrames) notify(note input.Note) {
	if note.Code != "" {
		reply := call.Reply{Warnings: []call.Warning{{Code: note.Code, Message: note.Text}}}
		_ = f.out.send(&scanReply{Reply: reply, More: true}, nil) // the scan's next frame meets the same error
	}
}

// Write sends whole lines of jsonl, since its writer writes each page at once.
func (f *scanFrames) Write(lines []byte) (int, error) {
	if len(lines) == 0 {
		return 0, nil
	}
	return len(lines), f.out.send(&scanReply{Reply: call.Reply{Page: f.page}, More: true}, lines)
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
				_ = f.out.send(&scanReply{More: true}, nil) // the scan's next frame meets the same error
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		pulsing.Wait()
	})
}
