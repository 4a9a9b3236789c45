package main

import (
	"github.com/alecthomas/kong"
)

const description = "Read the microdata, JSON-LD and meta tags of web pages, and write JSON, RDF or tables."

var flagGroups = []kong.Group{
	{Key: "network", Title: "Network:"},
	{Key: "limits", Title: "Limits (a page past one is refused, and the others go on):"},
}

// printHelp answers a bare --help with the default command's flags, which are what most people came for.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	options.WrapUpperBound = 100
	if ctx.Selected() == nil {
		var err error
		if ctx, err = kong.Trace(ctx.Kong, []string{"extract"}); err != nil {
			return err
		}
	}
	return kong.DefaultHelpPrinter(options, ctx)
}
