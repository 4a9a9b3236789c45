// Package lintrun is one run of the lint command: its configuration and baseline, and what it has found so far.
package lintrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/cli/lintconfig"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/lint"
)

// A Run checks pages, and either writes their messages or records their faults in a baseline.
type Run struct {
	values   *options.Values
	config   *lintconfig.Config
	baseline *baseline              // or nil
	failOn   lint.Severity          // Off for never
	partial  atomic.Pointer[string] // says that there are more pages than were read
	outputs  []output

	pages  int
	counts [lint.Error + 1]int
	known  int
	// meetsBaseline says that the baseline lists one of the pages. If it lists none, it is likely another site's.
	meetsBaseline bool
	// hasFailures says that something could not be read, and may have led to more pages.
	hasFailures bool
	missing     int // pages of the baseline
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

// Check gives the report of every page to the outputs. Observe sees each outcome in order, and reports whether it has
// a result.
func (r *Run) Check(ctx context.Context, inputs *input.Inputs, observe func(*run.Outcome[*lint.Report]) bool) error {
	r.watchForPartial(inputs)
	check := func(p *input.Page, data []byte) (*lint.Report, int, error) {
		if sniff.IsLintAudit(data) {
			return nil, 0, earlierReport
		}
		report, err := lint.Check(ctx, data, r.optionsFor(p))
		if err != nil {
			return nil, 0, err
		}
		const entrySize = 512
		return report, entrySize * (len(report.Faults) + len(report.Verdicts)), nil
	}
	emit := func(o *run.Outcome[*lint.Report]) error {
		if r.baseline != nil {
			r.baseline.met[r.baseline.key(pageName(o.Page))] = true
		}
		if hasResult := observe(o); !hasResult {
			return r.takeUnread(o)
		}
		return r.take(pageName(o.Page), o.Result)
	}
	return run.Each(ctx, inputs, r.values.Inputs.Workers(), check, emit)
}

// earlierReport lets a report lie in the folder that it is about.
const earlierReport input.Skip = "earlier reports"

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
	o.RobotsHeaders = p.Reply.Robots
	o.Profile = checks.Profile
	o.Severities = checks.Rules
	o.Require = checks.Require
	if r.baseline != nil {
		o.Known = r.baseline.known(pageName(p))
		o.NoStanding = !r.values.Lint.UpdateBaseline
	}
	return o
}

func (r *Run) take(page string, report *lint.Report) error {
	r.pages++
	if r.values.Lint.UpdateBaseline {
		r.baseline.note(page, report)
	}
	r.meetsBaseline = r.meetsBaseline || r.baseline.lists(page)
	return r.write(page, report)
}

func (r *Run) write(page string, report *lint.Report) error {
	if !r.values.Lint.UpdateBaseline {
		for _, m := range report.Messages {
			r.counts[m.Severity]++
		}
		r.known += report.Known
	}
	for _, o := range r.outputs {
		if o.isSilent {
			continue
		}
		if err := o.writer.Write(page, report); err != nil {
			return err
		}
	}
	return nil
}

// Finish writes the baseline if it was to be updated, and returns what to tell the user, the summary last.
func (r *Run) Finish() (remarks []string, err error) {
	for _, pattern := range r.config.Unmatched() {
		remarks = append(remarks, fmt.Sprintf("%s: the pattern %q matches no page", r.config.Path, pattern))
	}
	if r.values.Lint.UpdateBaseline {
		summary, err := r.baseline.update()
		return append(remarks, summary), err
	}
	for _, o := range r.outputs {
		if leftOut := o.writer.LeftOut(); leftOut > 0 {
			remarks = append(remarks, fmt.Sprintf("messages that the format %s has no room for: %d", o.format, leftOut))
		}
	}
	if r.baseline != nil && !r.meetsBaseline {
		const remark = "%s lists none of these pages by the same path or URL, so no loss can be seen"
		remarks = append(remarks, fmt.Sprintf(remark, r.baseline.path))
	} else if r.baseline != nil && r.baseline.content.Outdated() > 0 {
		const remark = "%s does not say what %d of its pages qualify for, so a loss there passes; run --update-baseline"
		remarks = append(remarks, fmt.Sprintf(remark, r.baseline.path, r.baseline.content.Outdated()))
	}
	summary := fmt.Sprintf("pages: %d, errors: %d, warnings: %d", r.pages, r.counts[lint.Error], r.counts[lint.Warning])
	if r.baseline != nil {
		summary += fmt.Sprintf(", in the baseline: %d", r.known)
	}
	if r.missing > 0 {
		summary += fmt.Sprintf(", missing pages: %d", r.missing)
	}
	return append(remarks, summary), nil
}

// Fails reports whether a message is severe enough to fail the run.
func (r *Run) Fails() bool {
	return r.failOn != lint.Off && r.counts[lint.Error]+r.counts[r.failOn] > 0
}
