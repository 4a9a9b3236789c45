package options

import (
	"fmt"
	"iter"
	"maps"
	"net/url"
	"slices"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
)

// A Table is the rows that one caller may set on one command.
type Table []Option

// For returns the options of a command that a caller may set.
func For(command Command, caller Caller) Table {
	t := slices.DeleteFunc(rows(), func(o Option) bool {
		return o.Commands&command == 0 || o.Callers&caller != caller
	})
	for i := range t {
		if o := &t[i]; caller == Service && o.BuiltIn != nil {
			o.Value.Kind = withoutFiles(o.Value.Kind)
			o.Choices = o.BuiltIn
			o.BuiltIn = nil
		}
	}
	return t
}

func withoutFiles(k Kind) Kind {
	if k == Paths {
		return List
	}
	return Text
}

// Names yields the options' names.
func (t Table) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range t {
			if !yield(t[i].Name) {
				return
			}
		}
	}
}

// Named returns the option with a name. Its error suggests the name that was meant.
func (t Table) Named(name string) (*Option, error) {
	for i := range t {
		if t[i].Name == name {
			return &t[i], nil
		}
	}
	return nil, fmt.Errorf("unknown parameter %.60q%s", name, spelling.Hint(spelling.Nearest(name, t.Names())))
}

// Defaults returns the values that hold when no option is given.
func (t Table) Defaults() *Values {
	v := new(Values)
	for i := range t {
		if t[i].Default == "" {
			continue
		}
		if err := t[i].Set(v, t[i].Default); err != nil {
			panic(fmt.Sprintf("options: the default of %s: %v", t[i].Name, err))
		}
	}
	return v
}

// FromQuery returns the values that a URL's parameters give.
func (t Table) FromQuery(query url.Values) (*Values, error) {
	return fromMap(t, query, func(o *Option, v *Values, texts []string) error {
		for _, text := range texts {
			if err := o.Set(v, text); err != nil {
				return err
			}
		}
		return nil
	})
}

// FromJSON returns the values that a decoded JSON object gives. See [Option.SetJSON].
func (t Table) FromJSON(object map[string]any) (*Values, error) {
	return fromMap(t, object, (*Option).SetJSON)
}

func fromMap[T any](t Table, given map[string]T, set func(*Option, *Values, T) error) (*Values, error) {
	v := t.Defaults()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		option, err := t.Named(name)
		if err != nil {
			return nil, err
		}
		if err := set(option, v, given[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return v, nil
}

// Record returns what a batch stores of its options, by name. Two runs with equal records give equal results.
func (v *Values) Record() map[string]string {
	table := For(BatchCommand, CommandLine)
	defaults := table.Defaults()
	record := map[string]string{}
	for _, o := range table {
		if o.Record == Always || o.Record == IfChanged && o.Value.Get(v) != o.Value.Get(defaults) {
			record[o.Name] = o.Value.Get(v)
		}
	}
	return record
}
