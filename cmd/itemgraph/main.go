// Itemgraph extracts the structured data of web pages. Run "itemgraph --help" for its usage.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/itemgraph/itemgraph/internal/console"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

type commands struct {
	Extract extractCommand `cmd:"" default:"withargs" help:"Extract items from pages (the default command)."`
	Lint    lintCommand    `cmd:"" help:"Check the microdata and JSON-LD of pages."`
	Batch   batchCommand   `cmd:"" help:"Extract many web archives to a folder, resumably."`
	Serve   serveCommand   `cmd:"" help:"Run the HTTP service and the playground."`

	Completion completionCommand `cmd:"" help:"Print a script that completes commands and flags."`
	Manual     manualCommand     `cmd:"" hidden:"" help:"Print the manual page."`

	Version kong.VersionFlag `help:"Print the version."`
}

// An environment is what every command runs in.
type environment struct {
	ctx     context.Context
	stdin   io.Reader
	stdout  io.Writer
	console *console.Console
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	env := &environment{ctx, os.Stdin, os.Stdout, console.New(os.Stderr)}
	os.Exit(env.status(env.run(os.Args[1:])))
}

func newParser() *kong.Kong {
	return kong.Must(new(commands), kong.Name("itemgraph"), kong.Description(description),
		kong.Vars{"version": "itemgraph " + version()}, kong.ExplicitGroups(flagGroups), kong.Help(printHelp))
}

func (env *environment) run(args []string) error {
	if len(args) == 0 && console.IsTerminal(env.stdin) {
		args = []string{"--help"} // rather than wait for a page to be typed
	}
	parsed, err := newParser().Parse(args)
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
