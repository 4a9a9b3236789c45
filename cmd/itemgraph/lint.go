package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/itemgraph/itemgraph/internal/cli/atomicfile"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/cli/lintconfig"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/lint"
)

// statusUnreadable keeps a broken run apart from one with findings.
const statusUnreadable = 2

func lintCommand() command {
	return command{run: runLint, Command: usage.Command{
		Name:     "lint",
		Summary:  "Check the microdata and JSON-LD of pages.",
		Detail:   lintDetail,
		Options:  options.LintCommand,
		Operands: pageOperands(),
	}}
}

const lintDetail = `Examples:

	itemgraph lint public/
	itemgraph lint --require 'Product:name,offers.price' --rule superseded=off public/products/
	itemgraph lint --baseline lint-baseline.json --update-baseline public/
	itemgraph lint --baseline lint-baseline.json --format github public/

Exit status: 0 clean, 1 findings, 2 wrong usage or an input that cannot be read.`

// A lintRun is one run of the command, with its files read.
type lintRun struct {
	options.Lint
	tally
	values   *options.Values
	config   *lintconfig.Config
	baseline lint.Baseline
	updated  lint.Baseline
	failOn   lint.Severity // Off for never
	writer   *lint.Writer

	counts [lint.Error + 1]int
	known  int
}

func runLint(env *environment, v *options.Values, names []string) error {
	r := &lintRun{Lint: v.Lint, values: v, updated: lint.Baseline{}}
	err := r.prepare()
	if err == nil {
		err = r.run(env, names)
	}
	if _, decided := errors.AsType[*exit](err); err != nil && !decided {
		return &exit{statusUnreadable, err}
	}
	return err
}

func (r *lintRun) prepare() (err error) {
	r.config, err = lintconfig.Load(r.Config)
	if err != nil {
		return err
	}
	r.failOn, err = lintconfig.ParseFailOn(cmp.Or(r.FailOn, r.config.FailOn))
	if err != nil {
		return err
	}
	r.Baseline = cmp.Or(r.Baseline, r.config.Baseline)
	if r.Baseline == "" {
		if r.UpdateBaseline {
			return errors.New("--update-baseline needs --baseline FILE")
		}
		return nil
	}
	data, err := os.ReadFile(r.Baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist) && r.UpdateBaseline:
		r.baseline = lint.Baseline{}
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w; create it with --update-baseline", err)
	case err != nil:
		return err
	default:
		r.baseline, err = lint.ParseBaseline(data)
		if err != nil {
			return fmt.Errorf("%s: %w", r.Baseline, err)
		}
	}
	return nil
}

// protect also covers the files that no flag names: the default configuration, and the baseline that it gives.
func (r *lintRun) protect(env *environment, names []string) error {
	read := append([]string{cmp.Or(r.Config, lintconfig.DefaultPath)}, names...)
	written := []guard.Output{{Flag: "output", Path: r.values.Output}}
	if r.UpdateBaseline {
		written = append(written, guard.Output{Flag: "baseline", Path: r.Baseline})
	} else {
		read = append(read, r.Baseline)
	}
	return env.protect(r.values, read, written...)
}

func (r *lintRun) run(env *environment, names []string) error {
	if err := r.protect(env, names); err != nil {
		return err
	}
	inputs, err := env.openInputs(r.values, names)
	if err != nil {
		return err
	}
	out, err := env.openOutput(r.values, r.values.Output)
	if err != nil {
		return err
	}
	defer out.discard()
	stem, _ := compress.CutExtension(r.values.Output)
	r.writer, err = lint.NewWriter(out, cmp.Or(r.Format, lint.FormatForExtension(filepath.Ext(stem)).Name))
	if err != nil {
		return err
	}
	r.writer.Color = out.terminal && console.WantsColor(env.stdout)

	stop := env.showProgress(r.values, inputs, out.terminal)
	check := func(p *input.Page, data []byte) (*lint.Report, int, error) {
		report, err := lint.Check(env.ctx, data, r.optionsFor(p))
		if err != nil {
			return nil, 0, err
		}
		const faultSize = 512
		return report, faultSize * len(report.Faults), nil
	}
	emit := func(o *run.Outcome[*lint.Report]) error { return r.emit(env, o) }
	err = run.Each(env.ctx, inputs, r.values.Inputs.Workers(), check, emit)
	stop()
	if err != nil {
		return err
	}
	if err := r.writer.Close(); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	return r.finish(env)
}

// pageName returns the path or URL by which messages, patterns and baselines know a page.
func pageName(p *input.Page) string {
	if p.Label == input.StdinLabel || p.Record.ID != "" {
		return cmp.Or(p.Address, input.Stdin)
	}
	return p.Label
}

func (r *lintRun) baselineKey(p *input.Page) string {
	return lintconfig.Relative(filepath.Dir(r.Baseline), pageName(p))
}

func (r *lintRun) optionsFor(p *input.Page) lint.Options {
	checks := r.config.For(pageName(p), p.Address, lintconfig.Checks{Rules: r.Severities, Require: r.Require})
	o := r.values.LintOptions()
	o.Address = p.Address
	o.Encoding = p.Encoding
	o.XHTML = p.XHTML
	o.Severities = checks.Rules
	o.Require = checks.Require
	if r.baseline != nil {
		o.Known = r.baseline[r.baselineKey(p)]
	}
	return o
}

func (r *lintRun) emit(env *environment, o *run.Outcome[*lint.Report]) error {
	if !r.add(env, o.Page, o.Skipped(), o.Err) {
		return nil
	}
	if r.UpdateBaseline {
		r.updated[r.baselineKey(o.Page)] = o.Result.Faults
		return nil
	}
	for _, m := range o.Result.Messages {
		r.counts[m.Severity]++
	}
	r.known += o.Result.Known
	return r.writer.Write(pageName(o.Page), o.Result)
}

func (r *lintRun) finish(env *environment) error {
	r.summarize(env, r.values.Inputs.Quiet || r.pages+len(r.skipped) == 0) // skips explain a check of nothing
	summary := fmt.Sprintf("pages: %d, errors: %d, warnings: %d", r.pages, r.counts[lint.Error], r.counts[lint.Warning])
	if r.UpdateBaseline {
		maps.Copy(r.baseline, r.updated)
		if err := atomicfile.Write(r.Baseline, r.baseline.Bytes()); err != nil {
			return err
		}
		summary = fmt.Sprintf("pages recorded in %s: %d", r.Baseline, r.pages)
	} else if r.baseline != nil {
		summary += fmt.Sprintf(", in the baseline: %d", r.known)
	}
	switch {
	case r.pages+r.failures == 0:
		return errors.New("no pages were found") // a check of nothing must not pass
	case !r.values.Inputs.Quiet:
		env.console.Printf("itemgraph: %s", summary)
	}
	switch {
	case r.failures > 0:
		return &exit{status: statusUnreadable}
	case r.failOn != lint.Off && r.counts[lint.Error]+r.counts[r.failOn] > 0:
		return &exit{status: statusFailed}
	}
	return nil
}
