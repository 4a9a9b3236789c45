package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/internal/settings"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

// registryFlag is apart from the shared settings, since it names a file.
type registryFlag struct {
	Registry string `placeholder:"FILE" help:"A vocabulary registry for the w3c mapping, in place of the default."`

	registryData []byte
}

func (f *registryFlag) loadRegistry() (registry *rdf.Registry, err error) {
	if f.Registry == "" {
		return nil, nil
	}
	if f.registryData, err = os.ReadFile(f.Registry); err != nil {
		return nil, usageError(err)
	}
	if registry, err = rdf.ParseRegistry(f.registryData); err != nil {
		return nil, usageError(fmt.Errorf("%s: %w", f.Registry, err))
	}
	return registry, nil
}

type extractionFlags struct {
	settings.Extraction
	registryFlag
}

func (f *extractionFlags) options(limits limit.Set) (reading itemgraph.Options, writing format.Options, err error) {
	if reading, writing, err = f.Options(limits); err != nil {
		return reading, writing, usageError(err)
	}
	writing.Registry, err = f.loadRegistry()
	return reading, writing, err
}

type extractCommand struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"A file, folder, URL or WARC archive, or - for standard input (the default)."`
	Output string   `short:"o" placeholder:"FILE" help:"Write there, atomically. The extension picks the format, and .gz or .zst compresses."`
	extractionFlags
	settings.Page
	inputFlags
}

// Help gives the examples in --help.
func (*extractCommand) Help() string {
	return `Examples:

	itemgraph page.html
	itemgraph -f tree https://example.org/product
	itemgraph -f turtle --mapping ordered --base https://example.org/ page.html
	itemgraph --base https://example.org/ -o site.nq.gz public/
	itemgraph --syntax all --type Recipe --fields name,author.name -o recipes.csv pages/

Other commands, each with its own --help:

	itemgraph lint        check markup
	itemgraph batch       extract many archives, resumably
	itemgraph serve       run the HTTP service and playground
	itemgraph completion  print a shell's completion script

Exit status: 0 done, 1 an input failed, 2 wrong usage.`
}

func (c *extractCommand) Run(env *environment) error {
	reading, writing, err := c.options(c.Limits.Set())
	if err != nil {
		return err
	}
	inputs, err := c.open(env, c.Page, c.Inputs)
	if err != nil {
		return err
	}
	f, err := c.format(inputs.Many())
	if err != nil {
		return usageError(err)
	}
	out, err := env.openOutput(c.Output)
	if err != nil {
		return err
	}
	defer out.discard()
	if f.Binary && out.terminal {
		return usageError(fmt.Errorf("%s is not text; write it to a file with -o", f.Name))
	}
	writing.Indent, writing.Color = c.Indent || out.terminal, out.terminal && console.WantsColor(env.stdout)

	notes := &notes{env: env, quiet: c.Quiet, needsAddress: f.RDF}
	extraction := run.Extraction{Options: reading, Writer: f.NewWriter(out, writing), Workers: c.workers(), Observe: notes.observe}
	if c.Syntax == 0 && !c.Quiet {
		extraction.Inspect = notes.lookForJSONLD
	}
	if !inputs.Many() {
		extraction.Workers = 1
	}
	stop := c.showProgress(env, inputs, out.terminal)
	err = extraction.Run(env.ctx, inputs)
	if stop(); err != nil {
		return err
	}
	notes.summarize(env, c.Quiet)
	// With nothing to show for the run, an earlier result is worth more than an empty file.
	if notes.pages > 0 || notes.failures == 0 {
		if err := extraction.Writer.Close(); err != nil {
			return err
		}
		if err := out.commit(); err != nil {
			return err
		}
	}
	if notes.failures > 0 {
		return &exit{status: statusFailed}
	}
	return nil
}

func (c *extractCommand) format(manyPages bool) (*format.Format, error) {
	fallback := format.JSON
	stem, _ := body.CutExtension(c.Output)
	if extension := filepath.Ext(stem); extension != "" {
		if fallback = format.ForExtension(extension); fallback == nil && c.Format == "" {
			return nil, fmt.Errorf("no format has the extension %s; name one with --format", extension)
		}
	} else if manyPages || len(c.Fields) > 0 {
		fallback = format.JSONL
	}
	return c.ChooseFormat(fallback, manyPages)
}
