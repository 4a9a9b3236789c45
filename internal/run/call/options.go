package call

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// Options returns the options of a call on one page, named as keywords.
func Options(command options.Command) options.Table {
	return withKeywords(options.For(command, options.Python))
}

// EmbeddedOptions is [Options] for a caller that shares its process with the work, and has no files.
// None names a file, and the limits start at the service's.
func EmbeddedOptions(command options.Command) options.Table {
	known := options.For(command, options.Service)
	for _, o := range options.For(options.ServeCommand, options.CommandLine) {
		_, err := options.For(command, options.Python).Named(o.Name)
		if err == nil && o.Value.Kind == options.Amount {
			known = append(known, o)
		}
	}
	return withKeywords(known)
}

// JSONLDOptions returns the options of the command jsonld, which reads no items.
func JSONLDOptions() options.Table {
	return slices.DeleteFunc(Options(options.ExtractCommand), func(o options.Option) bool {
		return !slices.Contains([]string{"encoding", "max_page_size", "max_nodes", "max_depth", "max_result_size"}, o.Name)
	})
}

// ScanOptions returns the options of a scan, named as keywords.
// They are the command's, less those that say where and how its results and messages are written.
func ScanOptions() options.Table {
	isAboutOutput := func(o options.Option) bool {
		return slices.Contains([]string{"output", "format", "indent", "quiet"}, o.Name)
	}
	return withKeywords(slices.DeleteFunc(options.For(options.ExtractCommand, options.CommandLine), isAboutOutput))
}

func (a *Answerer) optionsOf(command string) (options.Table, error) {
	of := Options
	if a.Embedded {
		of = EmbeddedOptions
	}
	switch command {
	case "extract":
		return of(options.ExtractCommand), nil
	case "lint":
		return of(options.LintCommand), nil
	case "jsonld":
		return JSONLDOptions(), nil
	}
	return nil, fmt.Errorf("unknown command %.60q: use extract, lint, jsonld or scan", command)
}

func withKeywords(table options.Table) options.Table {
	for i := range table {
		table[i].Name = keyword(table[i].Name)
	}
	return table
}

// keyword spells a flag's name as an identifier.
func keyword(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// ParseOptions returns the values that a request's options give.
func ParseOptions(table options.Table, text json.RawMessage) (*options.Values, error) {
	var given map[string]any
	if len(text) > 0 && json.Unmarshal(text, &given) != nil {
		return nil, errors.New("the options must be an object")
	}
	return table.FromJSON(given)
}
