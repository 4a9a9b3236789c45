package options

import (
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// Batch says how to find a batch's archives and store their results.
type Batch struct {
	Prefix      string
	StdinFrom   string
	Compress    string // a content coding, or NoCompression
	Report      string
	AllowDamage bool
}

// NoCompression is the value of [Batch.Compress] that leaves outputs as they are.
const NoCompression = "none"

func batchRows() []Option {
	return []Option{{
		Name: "output", Short: "o", Placeholder: "DIR", Required: true,
		Help:     "The folder or s3:// prefix to write to.",
		Value:    pathValue(func(v *Values) *string { return &v.Output }),
		Commands: BatchCommand,
	}, {
		Name: "prefix", Placeholder: "URL",
		Help:     "What goes before each line of a list, such as https://data.commoncrawl.org/.",
		Value:    textValue(func(v *Values) *string { return &v.Batch.Prefix }),
		Commands: BatchCommand,
	}, {
		Name: "stdin-from", Placeholder: "URL",
		Help:     "Where the list on standard input came from, so that one from the network is not trusted.",
		Value:    textValue(func(v *Values) *string { return &v.Batch.StdinFrom }),
		Commands: BatchCommand,
	}, {
		Name: "compress", Default: NoCompression,
		Help:     "Compress each output.",
		Value:    textValue(func(v *Values) *string { return &v.Batch.Compress }),
		Choices:  []string{NoCompression, compress.Gzip, compress.Zstd},
		Commands: BatchCommand, Record: IfChanged,
	}, {
		Name: "report", Placeholder: "FILE",
		Help:     "Write the final report as JSON there, or to standard output for -.",
		Value:    pathValue(func(v *Values) *string { return &v.Batch.Report }),
		Commands: BatchCommand,
	}, {
		Name:     "allow-damage",
		Help:     "Exit with status 0 although an archive had damaged records. They are still reported.",
		Value:    switchValue(func(v *Values) *bool { return &v.Batch.AllowDamage }),
		Commands: BatchCommand,
	}, {
		Name: "format", Short: "f", Default: format.JSONL.Name,
		Help:     "How to write the results.",
		Value:    textValue(func(v *Values) *string { return &v.Extraction.Format }),
		Choices:  formatNames(true),
		Commands: BatchCommand, Record: Always,
	}}
}
