package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/run/batch"
	"github.com/itemgraph/itemgraph/internal/settings"
)

type batchCommand struct {
	Inputs      []string `arg:"" name:"input" help:"An archive (a file, or an http(s) or s3 URL), a folder of them, or a list of them: warc.paths.gz, a .txt file, or - for standard input."`
	Output      string   `short:"o" required:"" placeholder:"DIR" help:"The folder or s3:// prefix to write to."`
	Prefix      string   `placeholder:"URL" help:"What goes before each line of a list, such as https://data.commoncrawl.org/."`
	Compress    string   `enum:"none,gzip,zstd" default:"none" help:"Compress each output: none, gzip or zstd."`
	Report      string   `placeholder:"FILE" help:"Write the final report as JSON there, or to standard output for -."`
	AllowDamage bool     `help:"Exit with status 0 although an archive had damaged records. They are still reported."`
	extractionFlags
	inputFlags
}

// Help gives the examples in --help.
func (*batchCommand) Help() string {
	return `Each archive gives one file, which appears only when it is complete. Running the same command again does what is left.

Examples:

	itemgraph batch -o out -f nquads --compress gzip a.warc.gz b.warc.gz
	itemgraph batch -o s3://my-bucket/items --prefix https://data.commoncrawl.org/ warc.paths.gz

Exit status: 0 done, 1 an archive failed or was damaged, 2 wrong usage or a folder made with other options.`
}

func (c *batchCommand) Run(env *environment) error {
	b, err := c.batch(env)
	if err != nil {
		return err
	}
	stop := func() {}
	if !c.Quiet {
		stop = env.console.ShowProgress(func() console.Progress {
			read, total, ended, archives := b.Progress()
			return console.Progress{Done: read, Total: total, Note: fmt.Sprintf("%d of %d archives", ended, archives)}
		})
	}
	report, err := b.Run(env.ctx)
	if stop(); err != nil {
		if _, mixed := errors.AsType[*batch.MixError](err); mixed {
			return usageError(fmt.Errorf("%s: %w", c.Output, err))
		}
		return fmt.Errorf("%s: %w", c.Output, err)
	}
	if !c.Quiet {
		printReport(env.console, report, b.Format.RDF)
	}
	if err := c.writeReport(env, report); err != nil {
		return err
	}
	if len(report.Failed) > 0 || len(report.Damaged) > 0 && !c.AllowDamage {
		return &exit{statusFailed, fmt.Errorf("archives failed: %d, damaged: %d", len(report.Failed), len(report.Damaged))}
	}
	return nil
}

func (c *batchCommand) batch(env *environment) (b *batch.Batch, err error) {
	b = &batch.Batch{Output: c.Output, Workers: c.workers(), Compression: strings.TrimPrefix(c.Compress, "none")}
	b.Log = func(label string, err error) { env.console.Printf("itemgraph: %s: %v", label, err) }
	if b.Reading, b.Writing, err = c.options(c.Limits.Set()); err != nil {
		return nil, err
	}
	if b.Format, err = c.ChooseFormat(format.JSONL, true); err != nil {
		return nil, usageError(err)
	}
	if b.Source, err = c.sourceOptions(env, settings.Page{}); err != nil {
		return nil, err
	}
	if b.Archives, err = input.ListArchives(env.ctx, c.Inputs, c.Prefix, b.Source); err != nil {
		return nil, err
	} else if len(b.Archives) == 0 {
		return nil, errors.New("the inputs name no archives")
	}
	b.Options = settings.NonDefault(&c.Extraction, &c.Limits)
	b.Options["format"] = b.Format.Name
	if b.Compression != "" {
		b.Options["compress"] = b.Compression
	}
	if c.Registry != "" {
		b.Options["registry"] = fmt.Sprintf("sha256:%x", sha256.Sum256(c.registryData))
	}
	return b, nil
}

func (c *batchCommand) writeReport(env *environment, report *batch.Report) error {
	if c.Report == "" {
		return nil
	}
	out, err := env.openOutput(c.Report)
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
