// Package usage reads a command line, and describes it as help, as a manual page and as shell completions.
//
// A flag is an option on the command line. An operand is any other argument, such as an input.
package usage

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// A Command describes one of the program's commands.
type Command struct {
	Name     string
	Summary  string
	Detail   string          // paragraphs; one that starts with a tab is shown as it is
	Options  options.Command // 0 if it has none
	Operands Operands
	Hidden   bool
}

// Operands describes what a command takes besides flags. The zero value is nothing.
type Operands struct {
	Name     string
	Help     string
	Required bool
	Choices  []string // if there are any, the command takes just one of them
}

// A Program is a set of commands, of which the first is the default.
type Program struct {
	Version     string
	Description string
	Commands    []*Command
}

func (c *Command) flags() options.Table { return options.For(c.Options, options.CommandLine) }

func (p *Program) visible() []*Command {
	return slices.DeleteFunc(slices.Clone(p.Commands), func(c *Command) bool { return c.Hidden })
}

// synopsis returns the form of a command line, after the program's name.
func (c *Command) synopsis() string {
	words := []string{c.Name}
	for _, o := range c.flags() {
		if o.Required {
			words = append(words, "--"+o.Name+"="+o.Operand())
		}
	}
	if c.Options != 0 {
		words = append(words, "[flags]")
	}
	if c.Operands.Name != "" {
		words = append(words, c.Operands.form())
	}
	return strings.Join(words, " ")
}

func (o *Operands) form() string {
	form := o.Name
	if len(o.Choices) == 0 {
		form += "..."
	}
	if !o.Required {
		return "[" + form + "]"
	}
	return form
}

// flagForm returns a flag as help shows it, such as "-o, --output=FILE".
func flagForm(o *options.Option) string {
	form := "--" + o.Name
	if o.Operand() != "" {
		form += "=" + o.Operand()
	}
	if o.Short != "" {
		return "-" + o.Short + ", " + form
	}
	return form
}

// commonFlags returns the flags that every command has, which set no value.
func commonFlags() options.Table {
	isSwitch := options.Value{Kind: options.Switch}
	return options.Table{
		{Name: "help", Short: "h", Help: "Show this help.", Value: isSwitch},
		{Name: "version", Help: "Print the version.", Value: isSwitch},
	}
}
