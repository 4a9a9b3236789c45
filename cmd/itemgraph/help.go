package main

import (
	"github.com/alecthomas/kong"

	"github.com/itemgraph/itemgraph/internal/settings"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/server"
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
	showDefaultLimits(ctx.Selected())
	return kong.DefaultHelpPrinter(options, ctx)
}

// showDefaultLimits makes each limit's default its placeholder.
func showDefaultLimits(command *kong.Node) {
	var limits limit.Set
	if command.Name == "serve" {
		limits = server.DefaultLimits()
	}
	defaults := settings.Defaults(limits)
	for _, flag := range command.Flags {
		if text, ok := defaults[flag.Name]; ok {
			flag.PlaceHolder = text
		}
	}
}
