package main

import (
	"errors"
	"slices"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/cli/lintrun"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/lint"
)

// statusUnreadable keeps a broken run apart from one with findings.
const statusUnreadable = 2

func lintCommand() command {
	return command{run: runLint, Command: usage.Command{
		Name:     "lint",
		Summary:  "Check the markup of pages, and whether they qualify for rich results.",
		Detail:   lintDetail,
		Options:  options.LintCommand,
		Operands: pageOperands(),
	}}
}

const lintDetail = `Examples:

	itemgraph lint public/
	itemgraph lint --profile google public/ product.jsonld
	itemgraph lint --profile google --from https://shop.example/ -o audit.html
	itemgraph lint --require 'Product:name,offers.price' --rule superseded=off public/products/
	itemgraph lint --baseline lint-baseline.json --update-baseline public/
	itemgraph lint --baseline lint-baseline.json --format github public/

Exit status: 0 clean, 1 findings, 2 wrong usage or an input that cannot be read.`

func runLint(env *environment, v *options.Values, names []string) error {
	err := lintInputs(env, v, names)
	if _, decided := errors.AsType[*exit](err); err != nil && !decided {
		return &exit{statusUnreadable, err}
	}
	return err
}

func lintInputs(env *environment, v *options.Values, names []string) error {
	r, err := lintrun.New(v)
	if err != nil {
		return err
	}
	read, baseline := r.Files()
	written := []guard.Output{
		{Flag: "output", Path: v.Output}, {Flag: "report", Path: v.Lint.Report}, {Flag: "baseline", Path: baseline},
	}
	if err := env.protect(v, slices.Concat(read, names), written...); err != nil {
		return err
	}
	inputs, err := env.openInputs(v, names)
	if err != nil {
		return err
	}
	inputs.MayBeJSON = true
	out, err := env.openLintOutput(v, r, v.Output, v.Lint.Format)
	if err != nil {
		return err
	}
	defer out.discard()
	outputs := []*output{out}
	if v.Lint.Report != "" {
		report, err := env.openLintOutput(v, r, v.Lint.Report, "")
		if err != nil {
			return err
		}
		defer report.discard()
		outputs = append(outputs, report)
	}

	var counts tally
	observe := func(o *run.Outcome[*lint.Report]) bool { return counts.add(env, o.Page, o.Skipped(), o.Err) }
	stop := env.showProgress(v, inputs, out.terminal)
	err = r.Check(env.ctx, inputs, observe)
	stop()
	if err != nil {
		return err
	}
	// A check of nothing must not pass, nor empty a baseline or replace a report.
	if counts.pages+counts.failures == 0 {
		counts.summarize(env, v.Inputs.Quiet || len(counts.skipped) == 0)
		return errors.New("no pages were found")
	}
	if err := r.CheckMissing(names, env.lists); err != nil {
		return err
	}
	if err := r.CloseOutputs(); err != nil {
		return err
	}
	for _, o := range outputs {
		if err := o.commit(); err != nil {
			return err
		}
	}
	counts.summarize(env, v.Inputs.Quiet)
	remarks, err := r.Finish()
	if err != nil {
		return err
	}
	for _, remark := range remarks {
		if !v.Inputs.Quiet {
			env.console.Printf("itemgraph: %s", remark)
		}
	}
	switch {
	case counts.failures > 0:
		return &exit{status: statusUnreadable}
	case r.Fails():
		return &exit{status: statusFailed}
	}
	return nil
}

// openLintOutput opens a file, or standard output, and has the run write there.
func (env *environment) openLintOutput(v *options.Values, r *lintrun.Run, path, format string) (*output, error) {
	format, err := lintrun.FormatOf(path, format)
	if err != nil {
		return nil, err
	}
	out, err := env.openOutput(v, path)
	if err != nil {
		return nil, err
	}
	if err := r.AddOutput(out, path, format, out.terminal && console.WantsColor(env.stdout)); err != nil {
		out.discard()
		return nil, err
	}
	return out, nil
}
