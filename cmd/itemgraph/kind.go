package main

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/table"
)

func kindCommand() command {
	names := table.Names()
	return command{run: runKind, Command: usage.Command{
		Name:    "kind",
		Summary: "Print the file that defines a kind of table, to copy and change.",
		Detail: `Example:

	itemgraph kind product > books.toml
	itemgraph --table books.toml pages/`,
		Operands: usage.Operands{
			Name: "KIND", Help: "One of: " + strings.Join(names, ", ") + ".", Required: true, Choices: names,
		},
	}}
}

func runKind(env *environment, _ *options.Values, operands []string) error {
	kind, err := table.Named(operands[0])
	if err != nil {
		return usageError(err)
	}
	if kind.Source() == "" {
		return usageError(fmt.Errorf("%s has no file of its own: it is %s", kind.Name, strings.Join(table.Names(), ", ")))
	}
	return env.print(kind.Source())
}
