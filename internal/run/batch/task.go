package batch

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/run"
)

// A task is one archive.
type task struct {
	input   string
	stem    string // of the names of its files
	report  archiveReport
	skipped bool
	err     error
}

// An archiveReport is stored for each finished archive. It has no times, so that every run writes the same.
type archiveReport struct {
	Input       string `json:"input"`
	Fingerprint string `json:"fingerprint"`
	Counts
}

// storedTypes is the number of types in an archive's report.
const storedTypes = 500

// label names the archive without any password or signature.
func (t *task) label() string {
	if fetch.IsHTTP(t.input) {
		address, _, _ := strings.Cut(fetch.Redact(t.input), "?")
		return address
	}
	return t.input
}

// plan names each archive's output after it. Where two share a name, the later gets a suffix.
func (b *Batch) plan() (tasks []*task) {
	inputs, stems := map[string]bool{}, map[string]bool{}
	for _, input := range b.Archives {
		if !fetch.Is(input) {
			input = filepath.Clean(input)
		}
		if inputs[input] {
			continue
		}
		t := &task{input: input}
		name, _ := body.CutExtension(path.Base(filepath.ToSlash(t.label())))
		if t.stem = strings.TrimLeft(strings.TrimSuffix(name, ".warc"), "._"); t.stem == "" || stems[strings.ToLower(t.stem)] {
			t.stem = t.uniqueStem()
		}
		inputs[input], stems[strings.ToLower(t.stem)], tasks = true, true, append(tasks, t)
	}
	return tasks
}

func (t *task) uniqueStem() string {
	sum := sha256.Sum256([]byte(t.input))
	return fmt.Sprintf("%s-%x", t.stem, sum[:6])
}

func (b *Batch) outputName(stem string) string {
	return stem + b.Format.Extension + body.Extensions[b.Compression]
}

func reportName(stem string) string { return reportFolder + "/" + stem + ".json" }

func (b *Batch) do(ctx context.Context, t *task) error {
	earlier, err := b.finishedAs(t.stem)
	if err != nil {
		return err
	}
	// A remote archive is taken not to change, so that resuming a crawl needs no request for each.
	if earlier != nil && earlier.Input == t.label() && fetch.Is(t.input) {
		t.report, t.skipped = *earlier, true
		return nil
	}
	inputs := input.OpenArchive(t.input, b.Source)
	fingerprint, size, err := input.OpenArchive(t.input, b.Source).Fingerprint(ctx)
	if err != nil {
		return err
	}
	if earlier != nil && earlier.Fingerprint != fingerprint && !sameFile(earlier.Input, t.label()) {
		t.stem = t.uniqueStem() // an earlier run gave the name to another archive
		if earlier, err = b.finishedAs(t.stem); err != nil {
			return err
		}
	}
	if earlier != nil && earlier.Fingerprint == fingerprint {
		t.report, t.skipped = *earlier, true
		return nil
	}
	t.report = archiveReport{t.label(), fingerprint, newCounts()}
	b.advance(func(p *progress) { b.active[inputs], p.Started, p.Size = true, p.Started+1, p.Size+size })
	defer b.advance(func(p *progress) {
		delete(b.active, inputs)
		p.Read += size
	})
	return b.extract(ctx, t, inputs, earlier != nil)
}

func sameFile(a, b string) bool {
	x, _ := filepath.Abs(a)
	y, _ := filepath.Abs(b)
	return x == y
}

// finishedAs returns the report of the archive whose output has this stem, or nil if there is none.
func (b *Batch) finishedAs(stem string) (*archiveReport, error) {
	if finished, err := b.store.exists(b.outputName(stem)); !finished {
		return nil, err
	}
	data, err := b.store.read(reportName(stem))
	report := new(archiveReport)
	if errors.Is(err, fs.ErrNotExist) || err == nil && json.Unmarshal(data, report) != nil {
		return nil, nil // it is made again, with its output
	}
	return report, err
}

// extract writes an archive's output and report. If it replaces those of an older version of the archive, stale is set.
func (b *Batch) extract(ctx context.Context, t *task, inputs *input.Inputs, stale bool) error {
	file, err := b.store.create(b.outputName(t.stem))
	if err != nil {
		return err
	}
	defer file.Discard()
	buffer := bufio.NewWriterSize(file, 256<<10)
	compressor := body.NewWriter(buffer, b.Compression)
	extraction := run.Extraction{Options: b.Reading, Writer: b.Format.NewWriter(compressor, b.Writing), Workers: b.Source.Workers}
	extraction.Observe = func(o *run.Outcome[run.Extracted]) error {
		if _, unread := errors.AsType[*input.InputError](o.Err); unread {
			return o.Err
		}
		if t.report.observe(o); o.Err != nil && o.Skipped() == "" {
			b.Log(o.Page.Label, o.Err)
		}
		return nil
	}
	if err := extraction.Run(ctx, inputs); err != nil {
		return err
	}
	t.report.Types.keepTop(storedTypes)
	writeReport := func() error { return write(b.store, reportName(t.stem), marshal(t.report)) }
	steps := []func() error{extraction.Writer.Close, compressor.Close, buffer.Flush, writeReport, file.Commit}
	if stale {
		steps[3], steps[4] = steps[4], steps[3] // the new report must never vouch for the old output
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
