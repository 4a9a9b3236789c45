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
		Summary:  "Check the markup of pages, and whether they get rich results.",
		Detail:   lintDetail,
		Options:  options.LintCommand,
		Operands: pageOperands(),
	}}
}

const lintDetail = `Examples:

	itemgraph lint public/
	itemgraph lint --profile google public/ product.jsonld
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
	written := []guard.Output{{Flag: "output", Path: v.Output}, {Flag: "baseline", Path: baseline}}
	if err := env.protect(v, slices.Concat(read, names), written...); err != nil {
		return err
	}
	inputs, err := env.openInputs(v, names)
	if err != nil {
		return err
	}
	inputs.MayBeJSON = true
	out, err := env.openOutput(v, v.Output)
	if err != nil {
		return err
	}
	defer out.discard()

	var counts tally
	observe := func(o *run.Outcome[*lint.Report]) bool { return counts.add(env, o.Page, o.Skipped(), o.Err) }
	stop := env.showProgress(v, inputs, out.terminal)
	err = r.Check(env.ctx, inputs, out, out.terminal && console.WantsColor(env.stdout), observe)
	stop()
	if err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	counts.summarize(env, v.Inputs.Quiet || counts.pages+len(counts.skipped) == 0) // skips explain a check of nothing
	if counts.pages+counts.failures == 0 {
		return errors.New("no pages were found") // a check of nothing must not pass, nor empty a baseline
	}
	remarks, err := r.Finish(names)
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
