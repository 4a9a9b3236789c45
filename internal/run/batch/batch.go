// Package batch extracts many archives into a folder, one file each, so that a run can be stopped and resumed.
//
// An archive is its bytes. Its result is an output and a report, which are found by the digest of those, so any run
// that meets the archive, from anywhere, under any name and in any order, arrives at the same files.
// A result is finished when its output exists. That appears last and in one step, so a run that is killed at
// any moment leaves nothing half done.
//
// A place is where an archive was found: a real, absolute path, or a URL. The folder remembers which result
// each place gave, and a stamp that changes whenever the bytes there do. That is how a finished archive is
// passed over unread, and how the result of one that has changed is found and removed.
package batch

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// A Batch is one run.
type Batch struct {
	Output      string // a folder or an s3 URL
	Inputs      input.Archives
	Source      input.Options
	Reading     itemgraph.Options
	Format      *format.Format
	Writing     format.Options
	Compression string            // "gzip", "zstd" or ""
	Options     map[string]string // all that shapes the output and differs from its default
	Workers     int
	Log         func(label string, err error) // is told of each failure, on any goroutine

	ledger          ledger
	resumed         bool // the folder was a batch's before this run
	beganInVersion1 bool
	meter           meter
}

// Run does every archive that is not finished. One that fails is in the report and does not stop the rest.
func (b *Batch) Run(ctx context.Context) (*Report, error) {
	started := time.Now()
	store, err := openStore(ctx, b.Output, b.Source.Client)
	if err != nil {
		return nil, err
	}
	defer store.close()
	b.ledger = ledger{store: store, extension: b.extension()}
	archives := plan(b.Inputs.Names)
	if err := b.claimFolder(archives); err != nil {
		return nil, err
	}

	// Whole archives in parallel scale best. With fewer archives than workers, each gets several.
	parallel := max(min(b.Workers, len(archives)), 1)
	b.Source.Workers = (b.Workers + parallel - 1) / parallel
	b.meter.archives.Store(int64(len(archives)))

	report := newReport(len(archives), b.Inputs.Skipped)
	b.work(ctx, archives, parallel, report)
	report.finish(time.Since(started))
	if ctx.Err() != nil || report.NotTried > 0 {
		return report, ctx.Err()
	}
	return report, b.findOtherOutputs(report)
}

// findOtherOutputs names those that no input of this run gave, since a reader of the whole folder gets them too.
func (b *Batch) findOtherOutputs(report *Report) error {
	results, err := b.ledger.results()
	for _, result := range results {
		output := b.ledger.outputName(result)
		if _, given := report.written[output]; !given {
			report.OtherOutputs = append(report.OtherOutputs, output)
		}
	}
	return err
}

// Owns reports whether a path is, or could become, that of one of the folder's own files.
func (b *Batch) Owns(path string) bool {
	name, err := filepath.Rel(realPath(b.Output), realPath(path))
	if err != nil {
		return false
	}
	top, _, nested := strings.Cut(filepath.ToSlash(name), "/")
	if nested {
		return top == reportFolder || top == placeFolder || top == digestFolder
	}
	return top == manifestName || strings.HasPrefix(top, draftPrefix) || strings.HasSuffix(top, b.extension())
}

func (b *Batch) extension() string { return b.Format.Extension + compress.Extension(b.Compression) }

// work does the archives, several at a time, until none is left or the output keeps failing.
func (b *Batch) work(ctx context.Context, archives []*archive, parallel int, report *Report) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	queue := &queue{waiting: archives, log: b.Log, lastSuccess: time.Now()}
	failures := &failureLog{log: b.Log, stop: stop, counts: Counter{}, messages: map[string]string{}}
	if client := b.Source.Client; client != nil && client.Gate != nil {
		queue.patience = client.Gate.Patience
	}
	var group sync.WaitGroup
	for range parallel {
		group.Go(func() {
			for a := queue.next(); a != nil && ctx.Err() == nil; a = queue.next() {
				done, err := b.do(ctx, a, queue)
				if err == errPostponed {
					continue
				}
				if err != nil && ctx.Err() != nil {
					return
				}
				b.meter.ended.Add(1)
				report.add(a, done, err)
				if err != nil {
					failures.failed(a, err)
				} else if !done.unchecked { // which would not show that its server answers
					queue.succeeded()
					failures.succeeded()
				}
			}
		})
	}
	group.Wait()
	report.CommonFailure = failures.commonest()
}
