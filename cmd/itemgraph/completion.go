package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/itemgraph/itemgraph/format"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(env *environment) error {
	script := map[string]func([]*kong.Node) string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Shell]
	_, err := io.WriteString(env.stdout, script(visibleCommands()))
	return err
}

// visibleCommands returns the commands, the default one first.
func visibleCommands() []*kong.Node {
	return slices.DeleteFunc(newParser(commands()...).Model.Children, func(n *kong.Node) bool { return n.Hidden })
}

func namesOf(commands []*kong.Node) string {
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	return strings.Join(names, " ")
}

// choicesFor returns the values that a flag takes, if they are few.
func choicesFor(command *kong.Node, flag *kong.Flag) string {
	switch {
	case flag.Name == "format" && command.Name == "lint":
		return "text json sarif github"
	case flag.Name == "format":
		var names []string
		for _, f := range format.All() {
			names = append(names, f.Name)
		}
		return strings.Join(names, " ")
	}
	return map[string]string{
		"syntax": "microdata jsonld meta all", "loops": "prune keep reject", "mapping": "w3c ordered",
		"compress": "none gzip zstd", "fail-on": "error warning never",
	}[flag.Name]
}

func bashCompletion(commands []*kong.Node) string {
	var flags, values strings.Builder
	for _, command := range commands {
		names := "--help"
		for _, flag := range command.Flags {
			if names += " --" + flag.Name; choicesFor(command, flag) == "" {
				continue
			}
			if fmt.Fprintf(&values, "\t%s--%s", command.Name, flag.Name); flag.Short != 0 {
				fmt.Fprintf(&values, " | %s-%c", command.Name, flag.Short)
			}
			fmt.Fprintf(&values, ") words=%q ;;\n", choicesFor(command, flag))
		}
		fmt.Fprintf(&flags, "\t\t%s) words=%q ;;\n", command.Name, names)
	}
	return fmt.Sprintf(`_itemgraph() {
	local word=${COMP_WORDS[COMP_CWORD]} command=%s words=
	[[ " %s " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
	case $command${COMP_WORDS[COMP_CWORD-1]} in
%s	esac
	if [[ $word == -* ]]; then
		case $command in
%s		esac
	fi
	COMPREPLY=($(compgen -W "$words" -- "$word"))
	((COMP_CWORD == 1)) && [[ $word != -* ]] && mapfile -t COMPREPLY < <(compgen -f -W %[2]q -- "$word")
	return 0
}
complete -o default -o filenames -F _itemgraph itemgraph
`, commands[0].Name, namesOf(commands), &values, &flags)
}

func zshCompletion(commands []*kong.Node) string {
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	var script strings.Builder
	script.WriteString("#compdef itemgraph\n\ncase $words[2] in\n")
	for i, command := range slices.Backward(commands) {
		pattern, operands := command.Name, "'*:input:_files'"
		if i == 0 {
			pattern, operands = "*", fmt.Sprintf(`'1: :_alternative "commands\:command\:(%s)" "files\:input\:_files"' `, namesOf(commands))+operands
		}
		fmt.Fprintf(&script, "%s)\n\t_arguments %s", pattern, operands)
		for _, flag := range command.Flags {
			name, value := "--"+flag.Name, ""
			if choices := choicesFor(command, flag); choices != "" {
				name, value = name+"=", ":value:("+choices+")"
			} else if !flag.IsBool() {
				name, value = name+"=", ":value:_files"
			}
			fmt.Fprintf(&script, " \\\n\t\t'%s[%s]%s'", name, escape(flag.Help), value)
		}
		script.WriteString("\n\t;;\n")
	}
	return script.String() + "esac\n"
}

func fishCompletion(commands []*kong.Node) string {
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace
	var script strings.Builder
	for i, command := range commands {
		fmt.Fprintf(&script, "complete -c itemgraph -n __fish_use_subcommand -a %s -d '%s'\n", command.Name, escape(command.Help))
		condition := "__fish_seen_subcommand_from " + command.Name
		if i == 0 {
			condition = "not __fish_seen_subcommand_from " + namesOf(commands[1:])
		}
		for _, flag := range command.Flags {
			if fmt.Fprintf(&script, "complete -c itemgraph -n '%s' -l %s -d '%s'", condition, flag.Name, escape(flag.Help)); flag.Short != 0 {
				fmt.Fprintf(&script, " -s %c", flag.Short)
			}
			if choices := choicesFor(command, flag); choices != "" {
				fmt.Fprintf(&script, " -x -a '%s'", choices)
			} else if !flag.IsBool() {
				script.WriteString(" -r")
			}
			script.WriteString("\n")
		}
	}
	return script.String()
}
