package main

import (
	"errors"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/child"
)

// pipeCommand is for programs, such as the Python package.
func pipeCommand() command {
	return command{run: runPipe, Command: usage.Command{
		Name:    "pipe",
		Summary: "Answer a parent process's requests on standard input and output. See docs/protocol.md.",
		Hidden:  true,
	}}
}

func runPipe(env *environment, _ *options.Values, _ []string) error {
	signal.Ignore(os.Interrupt)   // a terminal sends it to the parent too, whose decision it is
	signal.Reset(syscall.SIGTERM) // there is no file to clean up
	child.AfterParent(func() { os.Exit(0) })

	requests := env.stdin
	env.stdin = takenInput{}
	open := func(v *options.Values, names []string) (*input.Inputs, error) {
		v.Inputs.Quiet = true
		inputs, err := env.openInputs(v, names)
		if wrongUsage, ok := errors.AsType[*exit](err); ok {
			return nil, wrongUsage.err
		}
		return inputs, err
	}
	c := child.Child{Version: version(), Open: open}
	if descriptor, err := strconv.ParseUint(os.Getenv("ITEMGRAPH_BODY_FD"), 10, 31); err == nil {
		c.Bodies = os.NewFile(uintptr(descriptor), "the file of bodies")
	}
	return c.Serve(env.ctx, requests, env.stdout)
}

// takenInput stands for standard input where that carries requests.
type takenInput struct{}

func (takenInput) Read([]byte) (int, error) {
	return 0, errors.New("a scan cannot read it; name a file")
}
