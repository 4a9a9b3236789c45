package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
)

// A spelling is one type, as each language writes it.
type spelling struct{ python, typeScript string }

var (
	text    = spelling{"str", "string"}
	decimal = spelling{"float", "number"}
	whole   = spelling{"int", "number"}
	boolean = spelling{"bool", "boolean"}
	null    = spelling{"None", "null"}
	texts   = spelling{"list[str]", "string[]"}
	choices = spelling{"Sequence[str]", "readonly string[]"}
	path    = spelling{"str | PathLike[str]", "string"}
	paths   = spelling{"Sequence[str | PathLike[str]]", "readonly string[]"}
)

// named spells a record's name.
func named(name string) spelling { return spelling{name, name} }

func (s spelling) or(other spelling) spelling {
	return spelling{s.python + " | " + other.python, s.typeScript + " | " + other.typeScript}
}

func oneOf(words ...string) spelling {
	return spelling{"Literal[" + quoted(words, ", ") + "]", quoted(words, " | ")}
}

func quoted(words []string, between string) string {
	var all []string
	for _, word := range words {
		all = append(all, fmt.Sprintf("%q", word))
	}
	return strings.Join(all, between)
}

type record struct {
	name     string
	doc      string
	extends  string
	optional bool // its own members may be absent
	members  []member
}

type member struct {
	name string
	spelling
	doc string
}

// optionRecord leaves out the options that decide a function's result, which are parameters of its overloads.
func optionRecord(name string, known options.Table, without ...string) record {
	r := record{name: name, optional: true}
	for _, o := range known {
		if !slices.Contains(without, o.Name) {
			r.members = append(r.members, member{o.Name, optionType(&o).or(null), o.Description()})
		}
	}
	return r
}

// optionType returns the types that [options.Option.SetJSON] takes for an option.
func optionType(o *options.Option) spelling {
	switch o.Value.Kind {
	case options.Path:
		return path
	case options.Paths:
		return path.or(paths)
	case options.Switch:
		return boolean
	case options.Count:
		return whole
	case options.Amount:
		return whole.or(text)
	case options.Duration:
		return decimal.or(text)
	case options.List, options.Repeated:
		if o.Placeholder == "FILE" {
			return path.or(paths)
		}
		return text.or(choices)
	}
	if len(o.Choices) > 0 {
		return oneOf(o.Choices...)
	}
	return text
}

func formatNames(binary bool) (names []string) {
	for _, f := range format.All() {
		if f.Binary == binary {
			names = append(names, f.Name)
		}
	}
	return names
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
