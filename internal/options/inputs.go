package options

import (
	"cmp"
	"runtime"
)

// Inputs says how to go through many pages.
type Inputs struct {
	From   []string // lists of inputs
	Prefix string   // of their relative paths
	Jobs   int      // 0 for all cores
	Quiet  bool
}

// reading is the commands that take inputs.
const reading = ExtractCommand | LintCommand | BatchCommand

func inputRows() []Option {
	return []Option{{
		Name: "from", Placeholder: "FILE",
		Help: "Take inputs from a list, a CSV file, a sitemap or Common Crawl's index: " +
			"a path, a URL or -. Repeat for more.",
		Value:    listValue(Repeated, func(v *Values) *[]string { return &v.Inputs.From }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "prefix", Placeholder: "URL",
		Help:     "What goes before each path in a --from list, such as https://data.commoncrawl.org/ or a folder.",
		Value:    textValue(func(v *Values) *string { return &v.Inputs.Prefix }),
		Commands: ExtractCommand | LintCommand,
	}, {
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
