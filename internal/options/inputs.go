package options

import (
	"cmp"
	"runtime"
)

// Inputs says how to go through many pages.
type Inputs struct {
	Jobs  int // 0 for all cores
	Quiet bool
}

// reading is the commands that take inputs.
const reading = ExtractCommand | LintCommand | BatchCommand

func inputRows() []Option {
	return []Option{{
		Name: "jobs", Short: "j", Placeholder: "N",
		Help:     "Pages to work on at once; all cores by default. The output does not depend on it.",
		Value:    countValue(func(v *Values) *int { return &v.Inputs.Jobs }),
		Commands: reading | ServeCommand,
	}, {
		Name: "quiet", Short: "q",
		Help:     "Report only failures.",
		Value:    switchValue(func(v *Values) *bool { return &v.Inputs.Quiet }),
		Commands: reading,
	}}
}

// Workers returns the number of pages to work on at once.
func (in *Inputs) Workers() int {
	const most = 1024
	return cmp.Or(min(in.Jobs, most), runtime.GOMAXPROCS(0))
}
