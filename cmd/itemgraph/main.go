// Itemgraph extracts the structured data of web pages. Run "itemgraph --help" for its usage.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/itemgraph/itemgraph/internal/cli/console"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// A command is one of the program's subcommands. The first is the default.
type command struct {
	name, help string
	flags      any
	tags       string
}

func commands() []command {
	return []command{
		{"extract", "Extract items from pages (the default command).", new(extractCommand), `default:"withargs"`},
		{"lint", "Check the microdata and JSON-LD of pages.", new(lintCommand), ""},
		{"batch", "Extract many web archives to a folder, resumably.", new(batchCommand), ""},
		{"serve", "Run the HTTP service and the playground.", new(serveCommand), ""},
		{"completion", "Print a script that completes commands and flags.", new(completionCommand), ""},
		{"manual", "Print the manual page.", new(manualCommand), `hidden:""`},
	}
}

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// An environment is what every command runs in.
type environment struct {
	ctx        context.Context
	stdin      io.Reader
	stdout     io.Writer
	console    *console.Console
	limitCores func(int)
}

// An exit ends the program with a status, after a message if it has an error.
type exit struct {
	status int
	err    error
}

func (e *exit) Error() string { return "exit" }

func usageError(err error) error {
	if err == nil {
		return nil
	}
	return &exit{statusUsage, err}
}

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	env := &environment{ctx, os.Stdin, os.Stdout, console.New(os.Stderr), limitCores}
	os.Exit(env.status(env.run(os.Args[1:])))
}

func newParser(commands ...command) *kong.Kong {
	options := []kong.Option{
		kong.Name("itemgraph"), kong.Description(description), kong.Vars{"version": "itemgraph " + version()},
		kong.ExplicitGroups(flagGroups), kong.Help(printHelp),
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags, c.tags))
	}
	return kong.Must(new(globalFlags), options...)
}

func (env *environment) run(args []string) error {
	if len(args) == 0 && console.IsTerminal(env.stdin) {
		args = []string{"--help"} // rather than wait for a page to be typed
	}
	// Reading the flags of every command would take longer than a small page does.
	all := commands()
	chosen := max(slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.name == args[0] }), 0)
	parsed, err := newParser(all[chosen]).Parse(args)
	if err != nil {
		return usageError(err)
	}
	return parsed.Run(env)
}

func (env *environment) status(err error) int {
	e, ok := errors.AsType[*exit](err)
	switch {
	case err == nil:
		return 0
	case env.ctx.Err() != nil:
		env.console.Printf("itemgraph: interrupted")
		return statusInterrupted
	case !ok:
		e = &exit{statusFailed, err}
	}
	if e.err != nil {
		env.console.Printf("itemgraph: %v", e.err)
	}
	return e.status
}

// release is set by the release build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return release
}
