// Package lintrun is one run of the lint command: its configuration and baseline, and what it has found so far.
package lintrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/itemgraph/itemgraph/internal/cli/lintconfig"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/lint"
)

// A Run checks pages, and either writes their messages or records their faults in a baseline.
type Run struct {
	values   *options.Values
	config   *lintconfig.Config
	baseline *baseline     // or nil
	failOn   lint.Severity // Off for never

	pages  int
	counts [lint.Error + 1]int
	known  int
}

// New reads the configuration and the baseline.
func New(v *options.Values) (*Run, error) {
	config, err := lintconfig.Load(v.Lint.Config)
	if err != nil {
		return nil, err
	}
	r := &Run{values: v, config: config}
	r.failOn, err = lintconfig.ParseFailOn(cmp.Or(v.Lint.FailOn, config.FailOn))
	if err != nil {
		return nil, err
	}
	if path := cmp.Or(v.Lint.Baseline, config.Baseline); path != "" {
		r.baseline, err = readBaseline(path, v.Lint.UpdateBaseline)
	} else if v.Lint.UpdateBaseline {
		err = errors.New("--update-baseline needs --baseline FILE")
	}
	return r, err
}

// Files returns the files that the run reads besides its pages, and the baseline if it writes that.
// No flag need name them, since there is a default configuration, and that may give a baseline.
func (r *Run) Files() (read []string, written string) {
	read = []string{cmp.Or(r.values.Lint.Config, lintconfig.DefaultPath)}
	switch {
	case r.values.Lint.UpdateBaseline:
		written = r.baseline.path
	case r.baseline != nil:
		read = append(read, r.baseline.path)
	}
	return read, written
}

// Check writes the messages of every page. Observe sees each outcome in order, and reports whether it has a result.
func (r *Run) Check(
	ctx context.Context, inputs *input.Inputs, out io.Writer, color bool, observe func(*run.Outcome[*lint.Report]) bool,
) error {
	stem, _ := compress.CutExtension(r.values.Output)
	writer, err := lint.NewWriter(out, cmp.Or(r.values.Lint.Format, lint.FormatForExtension(filepath.Ext(stem)).Name))
	if err != nil {
		return err
	}
	writer.Color = color
	check := func(p *input.Page, data []byte) (*lint.Report, int, error) {
		report, err := lint.Check(ctx, data, r.optionsFor(p))
		if err != nil {
			return nil, 0, err
		}
		const entrySize = 512
		return report, entrySize * (len(report.Faults) + len(report.Verdicts)), nil
	}
	emit := func(o *run.Outcome[*lint.Report]) error {
		if hasResult := observe(o); !hasResult {
			return nil
		}
		return r.take(writer, pageName(o.Page), o.Result)
	}
	if err := run.Each(ctx, inputs, r.values.Inputs.Workers(), check, emit); err != nil {
		return err
	}
	return writer.Close()
}

// pageName returns the path or URL by which messages, patterns and baselines know a page.
func pageName(p *input.Page) string {
	if p.Label == input.StdinLabel || p.Record.ID != "" {
		return cmp.Or(p.Address, input.Stdin)
	}
	return p.Label
}

func (r *Run) optionsFor(p *input.Page) lint.Options {
	o := r.values.LintOptions()
	flags := lintconfig.Checks{Profile: o.Profile, Rules: o.Severities, Require: o.Require}
	checks := r.config.For(pageName(p), p.Address, flags)
	o.Address = p.Address
	o.Encoding = p.Encoding
	o.XHTML = p.XHTML
	o.Profile = checks.Profile
	o.Severities = checks.Rules
	o.Require = checks.Require
	if r.baseline != nil {
		o.Known = r.baseline.known(pageName(p))
	}
	return o
}

func (r *Run) take(writer *lint.Writer, page string, report *lint.Report) error {
	r.pages++
	if r.values.Lint.UpdateBaseline {
		r.baseline.note(page, report.Faults)
		return nil
	}
	for _, m := range report.Messages {
		r.counts[m.Severity]++
	}
	r.known += report.Known
	return writer.Write(page, report)
}

// Finish writes the baseline if it was to be updated, and returns what to tell the user, the summary last.
// The names are the inputs as they were given.
func (r *Run) Finish(names []string) (remarks []string, err error) {
	for _, pattern := range r.config.Unmatched() {
		remarks = append(remarks, fmt.Sprintf("%s: the pattern %q matches no page", r.config.Path, pattern))
	}
	if r.values.Lint.UpdateBaseline {
		summary, err := r.baseline.update(names)
		return append(remarks, summary), err
	}
	summary := fmt.Sprintf("pages: %d, errors: %d, warnings: %d", r.pages, r.counts[lint.Error], r.counts[lint.Warning])
	if r.baseline != nil {
		summary += fmt.Sprintf(", in the baseline: %d", r.known)
	}
	return append(remarks, summary), nil
}

// Fails reports whether a message is severe enough to fail the run.
func (r *Run) Fails() bool {
	return r.failOn != lint.Off && r.counts[lint.Error]+r.counts[r.failOn] > 0
}
