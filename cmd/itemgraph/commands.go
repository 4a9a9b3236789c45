package main

import (
	"errors"
	"io"
	"slices"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/options"
)

// A command is one of the program's subcommands.
type command struct {
	usage.Command
	run func(env *environment, v *options.Values, operands []string) error
}

// commands returns every command, the default one first.
func commands() []command {
	return []command{
		extractCommand(), lintCommand(), batchCommand(), serveCommand(),
		kindCommand(), pipeCommand(), completionCommand(), manualCommand(),
	}
}

func (env *environment) run(args []string) error {
	if len(args) == 0 && console.IsTerminal(env.stdin) {
		args = []string{"--help"} // rather than wait for a page to be typed
	}
	all := commands()
	chosen := all[0]
	if i := slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.Name == args[0] }); i >= 0 {
		chosen = all[i]
		args = args[1:]
	}
	values, operands, err := chosen.Parse(args)
	switch {
	case errors.Is(err, usage.ErrHelp):
		return env.print(chosen.Help())
	case errors.Is(err, usage.ErrVersion):
		return env.print("itemgraph " + version() + "\n")
	case err != nil:
		return usageError(err)
	}
	return chosen.run(env, values, operands)
}

func (env *environment) print(text string) error {
	_, err := io.WriteString(env.stdout, text)
	return err
}
