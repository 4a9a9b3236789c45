// Itemgraph extracts the structured data of web pages. Run "itemgraph --help" for its usage.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/input/from"
)

// An environment is what every command runs in.
type environment struct {
	ctx        context.Context
	stdin      io.Reader
	stdout     io.Writer
	console    *console.Console
	limitCores func(int)
	guard      *guard.Guard // nil until a command protects its inputs
	lists      *from.Lists  // nil unless a command has opened some
}

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	env := &environment{
		ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, console: console.New(os.Stderr), limitCores: limitCores,
	}
	os.Exit(env.status(env.run(os.Args[1:])))
}
