package main

import (
	"fmt"
	"path/filepath"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/item"
)

func extractCommand() command {
	return command{run: runExtract, Command: usage.Command{
		Name:     "extract",
		Summary:  "Extract items from pages (the default command).",
		Detail:   extractDetail,
		Options:  options.ExtractCommand,
		Operands: pageOperands(),
	}}
}

const extractDetail = `Examples:

	itemgraph page.html
	itemgraph --table product -o products.csv pages/
	itemgraph -f tree https://example.org/product
	itemgraph -f turtle --mapping ordered --base https://example.org/ page.html
	itemgraph --base https://example.org/ -o site.nq.gz public/
	itemgraph --type Recipe --fields name,author.name -o recipes.csv pages/

Other commands, each with its own --help:

	itemgraph lint        check markup
	itemgraph batch       extract many archives, resumably
	itemgraph serve       run the HTTP service and playground
	itemgraph kind        print the file that defines a table
	itemgraph completion  print a shell's completion script

Exit status: 0 done, 1 an input failed, 2 wrong usage.`

func runExtract(env *environment, v *options.Values, names []string) error {
	if err := formatByExtension(v); err != nil {
		return usageError(err)
	}
	toTerminal := (v.Output == "" || v.Output == "-") && console.IsTerminal(env.stdout)
	if v.Extraction.Table.Kind != nil && v.Extraction.Format == "" && toTerminal {
		v.Extraction.Format = format.Table.Name
	}
	plan, err := v.Plan()
	if err != nil {
		return usageError(err)
	}
	inputs, err := env.openInputs(v, names)
	if err != nil {
		return err
	}
	f, err := v.Extraction.ChooseFormat(inputs.Many())
	if err != nil {
		return usageError(err)
	}
	result := guard.Output{Flag: "output", Path: v.Output, Snippet: f == format.Snippet}
	if err := env.protect(v, names, result); err != nil {
		return err
	}
	out, err := env.openOutput(v, v.Output)
	if err != nil {
		return err
	}
	defer out.discard()
	if out.terminal {
		if f.Binary {
			return usageError(fmt.Errorf("%s is not text; write it to a file with -o", f.Name))
		}
		plan.Writing.Indent = true
		plan.Writing.Width = console.Width(env.stdout)
		plan.Writing.Color = console.WantsColor(env.stdout)
	}

	if len(v.Inputs.From) > 0 {
		plan.Writing.Input = true
	}
	plan.Writing = run.WithColumns(env.ctx, plan.Writing, f, inputs)

	notes := &notes{env: env, quiet: v.Inputs.Quiet, needsAddress: f.RDF, table: plan.Writing.Table}
	extraction := run.Extraction{
		Options: plan.Reading, Writer: f.NewWriter(out, plan.Writing), Workers: 1, Observe: notes.observe,
	}
	choseSyntax := v.Extraction.Reading.Syntax != 0
	if read := plan.Reading.Syntaxes(); !choseSyntax && read != item.AllSyntaxes && !v.Inputs.Quiet {
		extraction.Inspect = signsOfOthers(read)
	}
	// One page needs nothing to be joined by, unless its rows have a column for that.
	extraction.NameInputs = inputs.Many() || plan.Writing.Table != nil || plan.Writing.Input
	if inputs.Many() {
		extraction.Workers = v.Inputs.Workers()
	}
	stop := env.showProgress(v, inputs, out.terminal)
	err = extraction.Run(env.ctx, inputs)
	stop()
	if err != nil {
		return err
	}
	defer notes.close() // after the last rows, which may be going to the same terminal
	// With nothing to show for the run but failures and skips, an earlier result is worth more than a new file.
	failed := notes.failures > 0 || notes.skippedAll()
	rowsSayWhy := plan.Writing.Table != nil && !out.replaces
	if notes.pages > 0 || !failed || rowsSayWhy {
		if err := extraction.Writer.Close(); err != nil {
			return err
		}
		if err := out.commit(); err != nil {
			return err
		}
	}
	if failed {
		return &exit{status: statusFailed}
	}
	return nil
}

// formatByExtension lets the output's extension name the format, if no option does.
func formatByExtension(v *options.Values) error {
	stem, _ := compress.CutExtension(v.Output)
	if extension := filepath.Ext(stem); extension != "" && v.Extraction.Format == "" {
		f := format.ForExtension(extension)
		if f == nil {
			return fmt.Errorf("no format has the extension %s; name one with --format", extension)
		}
		v.Extraction.Format = f.Name
	}
	return nil
}
