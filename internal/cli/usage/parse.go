package usage

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
)

// Parse returns these errors for a command line that asks for something else than a run.
var (
	ErrHelp    = errors.New("help was asked for")
	ErrVersion = errors.New("the version was asked for")
)

// Parse reads the arguments that follow the command's name.
func (c *Command) Parse(args []string) (values *options.Values, operands []string, err error) {
	own := c.flags()
	values = own.Defaults()
	table := append(own, commonFlags()...)
	set := newFlagSet(table)
	given := map[string]bool{}
	err = set.ParseAll(args, func(flag *pflag.Flag, text string) error {
		given[flag.Name] = text != ""
		return setFlag(table, values, flag.Name, text)
	})
	if err != nil {
		return nil, nil, explain(err, table)
	}
	for _, o := range table {
		if o.Required && !given[o.Name] {
			return nil, nil, fmt.Errorf("%s needs --%s %s", c.Name, o.Name, o.Operand())
		}
	}
	return values, set.Args(), c.checkOperands(set.Args())
}

// newFlagSet tells pflag which flags there are. It only parts the arguments: the table reads their values.
func newFlagSet(table options.Table) *pflag.FlagSet {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, o := range table {
		if o.Value.Kind == options.Switch {
			set.BoolP(o.Name, o.Short, false, "")
		} else {
			set.StringP(o.Name, o.Short, "", "")
		}
	}
	return set
}

func setFlag(table options.Table, values *options.Values, name, text string) error {
	switch {
	case name == "help":
		return ErrHelp
	case name == "version":
		return ErrVersion
	case isFlag(table, text):
		// As in `-o $UNSET --tidy`, which must not write to a file named --tidy.
		return fmt.Errorf("--%s needs a value before %s", name, text)
	}
	option, err := table.Named(name)
	if err != nil {
		return err
	}
	if err := option.Set(values, text); err != nil {
		return fmt.Errorf("--%s: %w", name, err)
	}
	return nil
}

func isFlag(table options.Table, text string) bool {
	name, _, _ := strings.Cut(text, "=")
	return strings.HasPrefix(name, "-") && slices.ContainsFunc(table, func(o options.Option) bool {
		isShort := o.Short != "" && name == "-"+o.Short
		return isShort || name == "--"+o.Name
	})
}

// explain rewords pflag's errors, and suggests the flag that was meant.
func explain(err error, table options.Table) error {
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("--%s needs a value", missing.GetFlag().Name)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := unknown.GetSpecifiedName()
	flag := "--" + name
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name, _, _ = strings.Cut(letters, "=") // perhaps a long flag with one dash
		flag = "-" + name
	}
	if meant := nearestFlag(name, table); meant != "" {
		return fmt.Errorf("unknown flag %s%s", flag, spelling.Hint("--"+meant))
	}
	return fmt.Errorf("unknown flag %s; --help lists the flags", flag)
}

// nearestFlag returns the name that is spelled most like this one, or else the first that starts with it.
func nearestFlag(name string, table options.Table) string {
	if nearest := spelling.Nearest(name, table.Names()); nearest != "" {
		return nearest
	}
	for candidate := range table.Names() {
		if strings.HasPrefix(candidate, name) {
			return candidate
		}
	}
	return ""
}

func (c *Command) checkOperands(given []string) error {
	wanted := &c.Operands
	isOneChoice := len(given) == 1 && slices.Contains(wanted.Choices, given[0])
	switch {
	case wanted.Name == "" && len(given) > 0:
		return fmt.Errorf("%s takes only flags, not %q", c.Name, given[0])
	case len(wanted.Choices) > 0 && !isOneChoice:
		return fmt.Errorf("%s needs one of %s", c.Name, strings.Join(wanted.Choices, ", "))
	case wanted.Required && len(given) == 0:
		return fmt.Errorf("%s needs at least one %s; see --help", c.Name, strings.ToLower(wanted.Name))
	}
	return nil
}
