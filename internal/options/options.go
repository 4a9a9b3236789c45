// Package options is the one table of itemgraph's options. The command's flags, help, manual page and completions,
// the service's parameters, a batch's record and the Python package's keywords all come from it.
//
// An [Option] is a row of the table, and [Values] holds what the options were set to. A caller is a way of using
// itemgraph: the command line, the service or Python. A group is the rows in one file, with the struct that they set.
//
// To add an option, add a field to its group's struct and a row to its group's rows. For an option of the library, that
// field is the library's own, in itemgraph.Options, format.Options or lint.Options.
package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/limit"
)

// Values holds the value of every option. [Table.Defaults] makes one.
type Values struct {
	Output     string // a file, or a batch's folder
	Extraction Extraction
	Lint       Lint
	Batch      Batch
	Serve      Serve
	Page       Page
	Inputs     Inputs
	Network    Network
	Limits     limit.Set

	Files []File // every path that an option was given, so that no output replaces one
}

// A File is the value of an option of the kind [Path].
type File struct{ Option, Path string }

// rows returns the whole table, in the order of the help. It is built on demand, which keeps it out of start-up.
func rows() []Option {
	return slices.Concat(
		batchRows(), serveRows(), extractionRows(), tableRows(), lintRows(),
		pageRows(), inputRows(), networkRows(), limitRows(),
	)
}

// An Option is one row of the table. Two rows may share a name if they share no command.
type Option struct {
	Name        string // as a flag, without its dashes. A batch stores it, so it never changes
	Short       string // one letter, or ""
	Help        string // without the choices and the default, which Description adds
	Placeholder string // stands for the value in help; "" shows the default there
	Section     string // its heading in help; "" for the main one

	Value    Value
	Choices  []string // all that it accepts, if they are few
	BuiltIn  []string // what a path option takes besides paths, which is all that the service may name
	Default  string   // as a user would write it; "" leaves the zero value
	Required bool

	Commands Command
	Callers  Caller // who may set it besides the command line
	Record   Recording
}

// A Command is one of the program's commands, or a set of them joined with |.
type Command uint8

// The commands that have options.
const (
	ExtractCommand Command = 1 << iota
	LintCommand
	BatchCommand
	ServeCommand
)

// A Caller is a way of using itemgraph, or a set of them joined with |.
type Caller uint8

// The callers.
const (
	// Service is a client of the service, who must not name a file or raise a limit.
	Service Caller = 1 << iota
	// Python is a call on one page from the Python package.
	Python
	// CommandLine may set every option.
	CommandLine Caller = 0
)

// A Recording says when an option goes into a batch's record. Every option that can change a result must.
type Recording uint8

// The recordings.
const (
	Never     Recording = iota
	IfChanged           // from its default, so that a new option leaves old folders valid
	Always
)

// Description returns the help, followed by the choices and by a default that [Option.Operand] does not show.
func (o *Option) Description() string {
	text := o.Help
	if len(o.Choices) > 0 && o.Value.Kind == List {
		text += " Any of: " + strings.Join(o.Choices, ", ") + "."
	} else if len(o.Choices) > 0 {
		text += " One of: " + strings.Join(o.Choices, ", ") + "."
	}
	if len(o.BuiltIn) > 0 {
		text += " A file, or one of: " + strings.Join(o.BuiltIn, ", ") + "."
	}
	if o.Default != "" && o.Placeholder != "" {
		text += " The default is " + o.Default + "."
	}
	return text
}

// Suggestions returns the values that a shell should offer, or nil if it should offer files.
func (o *Option) Suggestions() []string { return slices.Concat(o.Choices, o.BuiltIn) }

// Operand returns what stands for the value in help, or "" for a switch.
func (o *Option) Operand() string {
	if o.Value.Kind == Switch {
		return ""
	}
	return cmp.Or(o.Placeholder, o.Default)
}
