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

	Follow           bool
	Include, Exclude []string
	MaxPages         int // 0 for no limit
	HasMaxPages      bool
}

// reading is the commands that take inputs.
const reading = ExtractCommand | LintCommand | BatchCommand

func inputRows() []Option {
	return []Option{{
		Name: "from", Placeholder: "FILE",
		Help: "Take inputs from a site, a sitemap, a list, a CSV file or Common Crawl's index: " +
			"a path, a URL or -. Repeat for more.",
		Value:    listValue(Repeated, func(v *Values) *[]string { return &v.Inputs.From }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "prefix", Placeholder: "URL",
		Help:     "What goes before each path in a --from list, such as https://data.commoncrawl.org/ or a folder.",
		Value:    textValue(func(v *Values) *string { return &v.Inputs.Prefix }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name:     "follow",
		Help:     "Find the pages of a --from site by its links, even if it has a sitemap.",
		Value:    switchValue(func(v *Values) *bool { return &v.Inputs.Follow }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "include", Placeholder: "PATTERN",
		Help:     "Take only the URLs of --from whose path matches, as in '/products/*'. Repeat for more.",
		Value:    listValue(Repeated, func(v *Values) *[]string { return &v.Inputs.Include }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "exclude", Placeholder: "PATTERN",
		Help:     "Fetch no URL whose path matches, as in /cart or '*?sort=*'. Repeat for more.",
		Value:    listValue(Repeated, func(v *Values) *[]string { return &v.Inputs.Exclude }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "max-pages", Placeholder: "N",
		Help: "Stop after this many pages of --from, or 0 for no limit. " +
			"By default only the following of links has one, of 10,000.",
		Value: countValue(func(v *Values) *int { return &v.Inputs.MaxPages }).
			notedIn(func(v *Values) *bool { return &v.Inputs.HasMaxPages }),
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
