// Itemgraph extracts the structured data of web pages. Run "itemgraph --help" for its usage.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/itemgraph/itemgraph/internal/cli/console"
)

// An environment is what every command runs in.
type environment struct {
	ctx        context.Context
	stdin      io.Reader
	stdout     io.Writer
	console    *console.Console
	limitCores func(int)
}

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	env := &environment{ctx, os.Stdin, os.Stdout, console.New(os.Stderr), limitCores}
	os.Exit(env.status(env.run(os.Args[1:])))
}
