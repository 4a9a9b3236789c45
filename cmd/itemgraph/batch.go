package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/batch"
)

func batchCommand() command {
	return command{run: runBatch, Command: usage.Command{
		Name:    "batch",
		Summary: "Extract many web archives to a folder, resumably.",
		Detail:  batchDetail,
		Options: options.BatchCommand,
		Operands: usage.Operands{
			Name: "INPUT", Required: true,
			Help: "An archive (a file, or an http(s) or s3 URL), a folder of them, or a list of them: " +
				"warc.paths.gz, a .txt file, or - for standard input.",
		},
	}}
}

const batchDetail = `Each archive gives one file, which appears only when it is complete.
Running the same command again does what is left.

Examples:

	itemgraph batch -o out -f nquads --compress gzip a.warc.gz b.warc.gz
	itemgraph batch -o s3://my-bucket/items --prefix https://data.commoncrawl.org/ warc.paths.gz

Exit status: 0 done, 1 an archive failed or was damaged, 2 wrong usage or a folder made with other options.`

func runBatch(env *environment, v *options.Values, names []string) error {
	b, err := newBatch(env, v, names)
	if err != nil {
		return err
	}
	reportFile := guard.Output{Flag: "report", Path: v.Batch.Report}
	if err := env.protect(v, slices.Concat(names, b.Archives), reportFile); err != nil {
		return err
	}
	stop := func() {}
	if !v.Inputs.Quiet {
		stop = env.console.ShowProgress(func() console.Progress {
			read, total, ended, archives := b.Progress()
			return console.Progress{Done: read, Total: total, Note: fmt.Sprintf("%d of %d archives", ended, archives)}
		})
	}
	report, err := b.Run(env.ctx)
	stop()
	if _, mixed := errors.AsType[*batch.MixError](err); mixed {
		return usageError(fmt.Errorf("%s: %w", v.Output, err))
	} else if err != nil {
		return fmt.Errorf("%s: %w", v.Output, err)
	}
	if !v.Inputs.Quiet {
		printReport(env.console, report, b.Format.RDF)
	}
	if err := writeReport(env, v.Batch.Report, report); err != nil {
		return err
	}
	if len(report.Failed) > 0 || len(report.Damaged) > 0 && !v.Batch.AllowDamage {
		return fmt.Errorf("archives failed: %d, damaged: %d", len(report.Failed), len(report.Damaged))
	}
	return nil
}

func newBatch(env *environment, v *options.Values, names []string) (*batch.Batch, error) {
	plan, err := v.Plan()
	if err != nil {
		return nil, usageError(err)
	}
	f, err := v.Extraction.ChooseFormat(true)
	if err != nil {
		return nil, usageError(err)
	}
	b := &batch.Batch{
		Output:  v.Output,
		Workers: v.Inputs.Workers(),
		Reading: plan.Reading,
		Writing: plan.Writing,
		Format:  f,
		Source:  env.sourceOptions(v),
		Options: v.Record(),
		Log:     func(label string, err error) { env.console.Printf("itemgraph: %s: %v", label, err) },
	}
	if v.Batch.Compress != options.NoCompression {
		b.Compression = v.Batch.Compress
	}
	b.Archives, err = input.ListArchives(env.ctx, names, v.Batch.Prefix, b.Source)
	if err != nil {
		return nil, err
	}
	if len(b.Archives) == 0 {
		return nil, errors.New("the inputs name no archives")
	}
	return b, nil
}

func writeReport(env *environment, path string, report *batch.Report) error {
	if path == "" {
		return nil
	}
	out, err := env.openOutput(path)
	if err != nil {
		return err
	}
	defer out.discard()
	return cmp.Or(json.NewEncoder(out).Encode(report), out.commit())
}

func printReport(c *console.Console, r *batch.Report, rdf bool) {
	line := func(label, format string, args ...any) { c.Printf("%-12s"+format, append([]any{label}, args...)...) }
	line("archives", "%d of %d finished (%d by earlier runs), %d failed, in %.1f s", r.Finished, r.Archives, r.AlreadyFinished, len(r.Failed), r.Seconds)
	line("pages", "%s (%s), %s with items", humanize.Comma(r.Pages), humanize.Bytes(uint64(r.Bytes)), humanize.Comma(r.PagesWithItems))
	if line("items", "%s", humanize.Comma(r.Items)); rdf {
		line("triples", "%s", humanize.Comma(r.Triples))
	}
	const shown = 10
	for _, section := range []struct {
		label  string
		counts batch.Counter
	}{{"types", r.Types}, {"diagnostics", r.Diagnostics}, {"skipped", r.Skipped}, {"failures", r.Failures}} {
		for _, name := range section.counts.Ranked()[:min(shown, len(section.counts))] {
			line(section.label, "%12s  %s", humanize.Comma(section.counts[name]), name)
			section.label = ""
		}
	}
}
