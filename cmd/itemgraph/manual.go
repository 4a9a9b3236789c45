package main

import (
	"fmt"
	"io"
	"strings"
)

// manualCommand writes the manual page from the same text as --help, for packaging.
type manualCommand struct{}

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.").Replace

func (*manualCommand) Run(env *environment) error {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH ITEMGRAPH 1 \"\" \"itemgraph %s\"\n.SH NAME\nitemgraph \\- extract and check the structured data of web pages\n.SH SYNOPSIS\n", roff(version()))
	commands := visibleCommands()
	for _, command := range commands {
		fmt.Fprintf(&page, ".B itemgraph\n%s\n.br\n", roff(command.Summary()))
	}
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n", roff(description))
	for _, command := range commands {
		showDefaultLimits(command)
		fmt.Fprintf(&page, ".SH %s\n%s\n", strings.ToUpper(command.Name), roff(command.Help))
		for _, argument := range command.Positional {
			fmt.Fprintf(&page, ".TP\n.I %s\n%s\n", argument.Name, roff(argument.Help))
		}
		for _, flag := range command.Flags {
			fmt.Fprintf(&page, ".TP\n.B %s\n%s\n", roff(flag.String()), roff(flag.Help))
		}
		for paragraph := range strings.SplitSeq(command.Detail, "\n\n") {
			if strings.HasPrefix(paragraph, "\t") {
				fmt.Fprintf(&page, ".IP\n.nf\n%s\n.fi\n", roff(strings.ReplaceAll(paragraph, "\t", "")))
			} else if paragraph != "" {
				fmt.Fprintf(&page, ".PP\n%s\n", roff(paragraph))
			}
		}
	}
	_, err := io.WriteString(env.stdout, page.String())
	return err
}
