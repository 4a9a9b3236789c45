package main

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/options"
)

// program describes every command, for those below, which print a description.
func program() *usage.Program {
	p := &usage.Program{
		Version:     version(),
		Description: "Read the structured data of web pages, and write JSON, RDF or tables.",
	}
	for _, c := range commands() {
		p.Commands = append(p.Commands, &c.Command)
	}
	return p
}

func completionCommand() command {
	shells := usage.Shells()
	return command{
		Command: usage.Command{
			Name:    "completion",
			Summary: "Print a script that completes commands and flags.",
			Operands: usage.Operands{
				Name: "SHELL", Help: "One of: " + strings.Join(shells, ", ") + ".", Required: true, Choices: shells,
			},
		},
		run: func(env *environment, _ *options.Values, operands []string) error {
			return env.print(program().Completion(operands[0]))
		},
	}
}

// manualCommand is for packaging.
func manualCommand() command {
	return command{
		Command: usage.Command{Name: "manual", Summary: "Print the manual page.", Hidden: true},
		run: func(env *environment, _ *options.Values, _ []string) error {
			return env.print(program().Manual())
		},
	}
}
