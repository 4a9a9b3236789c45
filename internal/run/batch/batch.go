// Package batch extracts many archives into a folder, one file each, so that a run can be stopped and resumed.
//
// An archive is finished when its output exists. That appears in one step, after
// the archive's report, so a run that is killed at any moment leaves nothing half done.
package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/run/ordered"
)

// A Batch is one run.
type Batch struct {
	Output      string   // a folder or an s3 URL
	Archives    []string // paths and URLs
	Source      input.Options
	Reading     itemgraph.Options
	Format      *format.Format
	Writing     format.Options
	Compression string            // "gzip", "zstd" or ""
	Options     map[string]string // all that shapes the output and differs from its default
	Workers     int
	Log         func(label string, err error) // is told of each failure, on any goroutine

	store store

	mutex    sync.Mutex
	active   map[*input.Inputs]bool
	progress progress
}

// A Report sums up all of a batch's archives, those finished by earlier runs included.
type Report struct {
	Archives        int               `json:"archives"`
	Finished        int               `json:"finished"`
	AlreadyFinished int               `json:"already_finished"`
	Damaged         []string          `json:"damaged"` // finished, less some records
	Failed          map[string]string `json:"failed"`  // not finished, with the cause
	Counts
	Seconds float64 `json:"seconds"`
}

// commonTypes is the number of types in a final report.
const commonTypes = 50

// Run does every archive that is not finished. One that fails is in the report, and does not stop the rest.
func (b *Batch) Run(ctx context.Context) (_ *Report, err error) {
	started := time.Now()
	if b.store, err = openStore(ctx, b.Output, b.Source.Client); err != nil {
		return nil, err
	}
	tasks := b.plan()
	if err := b.claimFolder(tasks); err != nil {
		return nil, err
	}

	// Whole archives in parallel scale best. With fewer archives than workers, each gets several.
	lanes := max(min(b.Workers, len(tasks)), 1)
	b.Source.Workers = (b.Workers + lanes - 1) / lanes
	b.mutex.Lock()
	b.active, b.progress.Archives = map[*input.Inputs]bool{}, len(tasks)
	b.mutex.Unlock()

	report := &Report{Archives: len(tasks), Damaged: []string{}, Failed: map[string]string{}, Counts: newCounts()}
	err = ordered.Map(slices.Values(tasks), lanes, func(t *task) (*task, int) {
		if t.err = ctx.Err(); t.err == nil {
			t.err = b.do(ctx, t)
		}
		b.advance(func(p *progress) { p.Ended++ })
		if t.err != nil && ctx.Err() == nil {
			b.Log(t.label(), t.err)
		}
		return t, 0
	}, func(t *task) error {
		report.add(t)
		return ctx.Err()
	})
	report.Types.keepTop(commonTypes)
	report.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	return report, err
}

func (b *Batch) claimFolder(tasks []*task) error {
	// Without a manifest, files with our names are someone else's.
	if claimed, err := b.store.exists(manifestName); err != nil {
		return err
	} else if !claimed {
		for _, t := range tasks[:min(len(tasks), 100)] {
			if taken, _ := b.store.exists(b.outputName(t.stem)); taken {
				if claimed, _ = b.store.exists(manifestName); !claimed { // another run may just have made both
					return &MixError{"the folder has " + b.outputName(t.stem) + " but no " + manifestName}
				}
			}
		}
	}
	if err := claim(b.store, b.Options); err != nil {
		return err
	}
	ours := map[string]bool{manifestName: true}
	for _, t := range tasks {
		for _, stem := range []string{t.stem, t.uniqueStem()} {
			ours[b.outputName(stem)], ours[reportName(stem)] = true, true
		}
	}
	b.store.sweep(func(name string) bool { return ours[name] })
	return nil
}

func (r *Report) add(t *task) {
	if t.err != nil {
		r.Failed[t.label()] = t.err.Error()
		if _, unread := errors.AsType[*input.InputError](t.err); unread {
			r.Failures["archive not read"]++
		} else {
			r.Failures["output not written"]++
		}
		return
	}
	if r.Finished++; t.skipped {
		r.AlreadyFinished++
	}
	if t.report.Failures[damagedRecord] > 0 {
		r.Damaged = append(r.Damaged, t.label())
	}
	r.Counts.add(t.report.Counts)
	t.report = archiveReport{} // a whole crawl's would not fit in memory
}

type progress struct {
	Archives, Ended int
	Started         int   // archives that this run has begun to read
	Read, Size      int64 // their bytes
}

func (b *Batch) advance(change func(*progress)) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change(&b.progress)
}

// Progress returns the bytes read, an estimate of the bytes in all, and the archives ended. It may be called at any time.
func (b *Batch) Progress() (read, total int64, ended, archives int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	p := b.progress
	for inputs := range b.active {
		n, _ := inputs.Progress()
		p.Read += n
	}
	if waiting := p.Archives - p.Ended - len(b.active); p.Started > 0 {
		p.Size += int64(waiting) * (p.Size / int64(p.Started))
	}
	return p.Read, p.Size, p.Ended, p.Archives
}
