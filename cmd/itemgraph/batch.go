package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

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
			Help: "A WARC, ARC or WACZ archive (a file, or an http(s) or s3 URL), a folder of them, or a list of them: " +
				"warc.paths.gz, a .txt file, or - for standard input.",
		},
	}}
}

const batchDetail = `Each archive gives one file, NAME-DIGEST.EXT, which appears only when it is complete.
Running the same command again does what is left.

Examples:

	itemgraph batch -o out -f nquads --compress gzip a.warc.gz b.warc.gz
	itemgraph batch -o s3://my-bucket/items --prefix https://data.commoncrawl.org/ warc.paths.gz

Exit status: 0 done, 1 an archive failed or was damaged, 2 wrong usage or a folder made with other options.`

func runBatch(env *environment, v *options.Values, names []string) error {
	if err := cmp.Or(checkOutputName(v.Output), checkOutputName(v.Batch.Report)); err != nil {
		return err
	}
	b, err := newBatch(env, v, names)
	if err != nil {
		return err
	}
	reportFile := guard.Output{Flag: "report", Path: v.Batch.Report}
	if err := env.protect(v, slices.Concat(names, b.Inputs.Names), reportFile); err != nil {
		return err
	}
	if path := v.Batch.Report; path != "" && path != "-" && b.Owns(path) {
		return usageError(fmt.Errorf("--report %s would be among the batch's own files; name another file", path))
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
	}
	if err != nil {
		return fmt.Errorf("%s: %w", v.Output, err)
	}
	if !v.Inputs.Quiet {
		printReport(env.console, report, b)
	}
	if err := writeReport(env, v, report); err != nil {
		return err
	}
	return batchFailure(report, v.Batch.AllowDamage)
}

func batchFailure(r *batch.Report, allowDamage bool) error {
	switch {
	case r.CommonFailure != "":
		const text = "many archives failed alike: %s (failed: %d, not tried: %d); the same command will resume"
		return fmt.Errorf(text, r.CommonFailure, len(r.Failed), r.NotTried)
	case len(r.Failed) > 0 || len(r.Damaged) > 0 && !allowDamage:
		return fmt.Errorf("archives failed: %d, damaged: %d", len(r.Failed), len(r.Damaged))
	}
	return nil
}

// batchPatience is how long a batch goes on asking a host that limits its rate.
const batchPatience = 20 * time.Minute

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
	b.Reading.Syntax = v.Extraction.Reading.Syntax // unresolved, since an older folder has its own default
	if v.Network.Retries > 0 {
		b.Source.Client.Gate.Patience = batchPatience
	}
	listing := input.Listing{Options: b.Source, Prefix: v.Batch.Prefix, StdinFrom: v.Batch.StdinFrom, Ignore: b.Owns}
	b.Inputs, err = listing.Archives(env.ctx, names)
	if err != nil {
		return nil, err
	}
	if len(b.Inputs.Names) == 0 {
		message := "the inputs name no archives"
		for _, kind := range batch.Counter(b.Inputs.Skipped).Ranked() {
			message += fmt.Sprintf("; skipped %s: %d", kind, b.Inputs.Skipped[kind])
		}
		return nil, errors.New(message)
	}
	return b, nil
}

func writeReport(env *environment, v *options.Values, report *batch.Report) error {
	if v.Batch.Report == "" {
		return nil
	}
	out, err := env.openOutput(v, v.Batch.Report)
	if err != nil {
		return err
	}
	defer out.discard()
	return cmp.Or(json.NewEncoder(out).Encode(report), out.commit())
}

func printReport(c *console.Console, r *batch.Report, b *batch.Batch) {
	line := func(label, format string, args ...any) { c.Printf("%-12s"+format, append([]any{label}, args...)...) }
	line("archives", "%d of %d finished (%d by earlier runs), %d failed, in %.1f s",
		r.Finished, r.Archives, r.AlreadyFinished, len(r.Failed), r.Seconds)
	if r.Unchecked > 0 {
		line("", "%d of those finished earlier are out of reach, and were not checked for changes", r.Unchecked)
	}
	const shown = 10
	if others := r.OtherOutputs; len(others) > 0 {
		line("others", "%d of the folder's outputs came from no input of this run, such as", len(others))
		for _, name := range others[:min(shown, len(others))] {
			line("", "%s", name)
		}
	}
	yield := humanize.Comma(r.PagesWithItems) + " with items"
	if kind := b.Writing.Table; kind != nil {
		yield = humanize.Comma(r.PagesWithThing) + " with a row"
		if isOneKind := kind.Source() != ""; isOneKind {
			yield = humanize.Comma(r.PagesWithThing) + " with " + withArticle(kind.Name)
		}
	}
	line("pages", "%s (%s), %s", humanize.Comma(r.Pages), humanize.Bytes(uint64(r.Bytes)), yield)
	if r.Truncated > 0 {
		line("", "%s of them were cut short by their crawler", humanize.Comma(r.Truncated))
	}
	line("items", "%s", humanize.Comma(r.Items))
	if b.Format.RDF {
		line("triples", "%s", humanize.Comma(r.Triples))
	}
	for _, section := range []struct {
		label  string
		counts batch.Counter
	}{
		{"kinds", r.Kinds}, {"types", r.Types}, {"diagnostics", r.Diagnostics},
		{"skipped", r.Skipped}, {"failures", r.Failures},
	} {
		for _, name := range section.counts.Ranked()[:min(shown, len(section.counts))] {
			line(section.label, "%12s  %s", humanize.Comma(section.counts[name]), name)
			section.label = ""
		}
	}
}
