package options

import (
	"strconv"

	"github.com/itemgraph/itemgraph/limit"
)

// ServiceLimits returns the limits that are lower in the service than elsewhere.
func ServiceLimits() limit.Set {
	return limit.Set{PageSize: 16 << 20, Nodes: 1_000_000, Values: 250_000, ResultSize: 32 << 20}
}

// limitRows has each limit twice, since the service has other defaults. Its clients cannot raise them.
func limitRows() []Option {
	rows := limitRowsOf(reading, Python, limit.Set{})
	return append(rows, limitRowsOf(ServeCommand, CommandLine, ServiceLimits())...)
}

func limitRowsOf(commands Command, callers Caller, defaults limit.Set) []Option {
	row := func(name, help, standard string, field func(*Values) *int) Option {
		return Option{
			Name: name, Help: help, Default: standard,
			Section:  "Limits (a page past one is refused, and the others go on)",
			Value:    amountValue(field),
			Commands: commands, Callers: callers, Record: IfChanged,
		}
	}
	size := func(kind limit.Kind) string { return sizeText(defaults.Max(kind)) }
	count := func(kind limit.Kind) string { return strconv.Itoa(defaults.Max(kind)) }
	return []Option{
		row("max-page-size", "Size of a page, after decompression.", size(limit.PageSize),
			func(v *Values) *int { return &v.Limits.PageSize }),
		row("max-nodes", "Nodes in a page's tree.", count(limit.Nodes),
			func(v *Values) *int { return &v.Limits.Nodes }),
		row("max-depth", "Depth of a page's tree.", count(limit.Depth),
			func(v *Values) *int { return &v.Limits.Depth }),
		row("max-item-depth", "Depth of items in nested output.", count(limit.ItemDepth),
			func(v *Values) *int { return &v.Limits.ItemDepth }),
		row("max-values", "Values in a page.", count(limit.Values),
			func(v *Values) *int { return &v.Limits.Values }),
		row("max-result-size", "Size of a page's result.", size(limit.ResultSize),
			func(v *Values) *int { return &v.Limits.ResultSize }),
	}
}
