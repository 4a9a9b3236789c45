package usage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// completers returns the writer of each shell's script.
func completers() map[string]func([]*Command) string {
	return map[string]func([]*Command) string{"bash": bashCompletion, "fish": fishCompletion, "zsh": zshCompletion}
}

// Shells returns the shells that have a completion script.
func Shells() []string { return slices.Sorted(maps.Keys(completers())) }

// Completion returns the script for one of [Shells].
func (p *Program) Completion(shell string) string { return completers()[shell](p.visible()) }

func namesOf(commands []*Command) string {
	var names []string
	for _, c := range commands {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

const bashScript = `_itemgraph() {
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
`

func bashCompletion(commands []*Command) string {
	var flags, values strings.Builder
	for _, c := range commands {
		if choices := c.Operands.Choices; len(choices) > 0 {
			fmt.Fprintf(&values, "\t%s%[1]s) words=%q ;;\n", c.Name, strings.Join(choices, " "))
		}
		names := "--help"
		for _, o := range c.flags() {
			names += " --" + o.Name
			if len(o.Suggestions()) == 0 {
				continue
			}
			pattern := c.Name + "--" + o.Name
			if o.Short != "" {
				pattern += " | " + c.Name + "-" + o.Short
			}
			fmt.Fprintf(&values, "\t%s) words=%q ;;\n", pattern, strings.Join(o.Suggestions(), " "))
		}
		fmt.Fprintf(&flags, "\t\t%s) words=%q ;;\n", c.Name, names)
	}
	return fmt.Sprintf(bashScript, commands[0].Name, namesOf(commands), &values, &flags)
}

func zshCompletion(commands []*Command) string {
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	var script strings.Builder
	script.WriteString("#compdef itemgraph\n\ncase $words[2] in\n")
	for i, c := range slices.Backward(commands) {
		pattern := c.Name
		operands := "'*:input:_files'"
		if i == 0 {
			const first = `'1: :_alternative "commands\:command\:(%s)" "files\:input\:_files"' `
			pattern = "*"
			operands = fmt.Sprintf(first, namesOf(commands)) + operands
		} else if choices := c.Operands.Choices; len(choices) > 0 {
			operands = "'*:value:(" + strings.Join(choices, " ") + ")'"
		}
		fmt.Fprintf(&script, "%s)\n\t_arguments %s", pattern, operands)
		for _, o := range c.flags() {
			name, value := zshForm(&o)
			fmt.Fprintf(&script, " \\\n\t\t'%s[%s]%s'", name, escape(o.Help), value)
		}
		script.WriteString("\n\t;;\n")
	}
	return script.String() + "esac\n"
}

// zshForm returns the parts of an _arguments specification before and after the description.
func zshForm(o *options.Option) (name, value string) {
	name = "--" + o.Name
	kind := o.Value.Kind
	if kind == options.List || kind == options.Paths || kind == options.Repeated {
		name = "*" + name
	}
	switch {
	case kind == options.Switch:
		return name, ""
	case len(o.Suggestions()) > 0:
		return name + "=", ":value:(" + strings.Join(o.Suggestions(), " ") + ")"
	case kind == options.Path:
		return name + "=", ":file:_files"
	}
	return name + "=", ":value: "
}

func fishCompletion(commands []*Command) string {
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace
	var script strings.Builder
	complete := func(condition, rest string) {
		fmt.Fprintf(&script, "complete -c itemgraph -n '%s' %s\n", condition, rest)
	}
	for i, c := range commands {
		complete("__fish_use_subcommand", fmt.Sprintf("-a %s -d '%s'", c.Name, escape(c.Summary)))
		condition := "__fish_seen_subcommand_from " + c.Name
		if i == 0 {
			condition = "not __fish_seen_subcommand_from " + namesOf(commands[1:])
		}
		if choices := c.Operands.Choices; len(choices) > 0 {
			complete(condition, "-f -a '"+strings.Join(choices, " ")+"'")
		}
		for _, o := range c.flags() {
			complete(condition, fmt.Sprintf("-d '%s' %s", escape(o.Help), fishForm(&o)))
		}
	}
	return script.String()
}

func fishForm(o *options.Option) string {
	form := "-l " + o.Name
	if o.Short != "" {
		form += " -s " + o.Short
	}
	switch {
	case o.Value.Kind == options.Switch:
		return form
	case len(o.Suggestions()) > 0:
		return form + " -x -a '" + strings.Join(o.Suggestions(), " ") + "'"
	case o.Value.Kind == options.Path:
		return form + " -r"
	}
	return form + " -x"
}
