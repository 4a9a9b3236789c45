package child

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// CallOptions returns the options of a call, named as keywords.
func CallOptions(command options.Command) options.Table {
	return withKeywords(options.For(command, options.Python))
}

// ScanOptions returns the options of a scan, named as keywords.
// They are the command's, less those that say where and how its results and messages are written.
func ScanOptions() options.Table {
	isAboutOutput := func(o options.Option) bool {
		return slices.Contains([]string{"output", "format", "indent", "quiet"}, o.Name)
	}
	return withKeywords(slices.DeleteFunc(options.For(options.ExtractCommand, options.CommandLine), isAboutOutput))
}

func withKeywords(table options.Table) options.Table {
	for i := range table {
		table[i].Name = keyword(table[i].Name)
	}
	return table
}

// keyword spells a flag's name as an identifier.
func keyword(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

func parseOptions(table options.Table, text json.RawMessage) (*options.Values, error) {
	var given map[string]any
	if len(text) > 0 && json.Unmarshal(text, &given) != nil {
		return nil, errors.New("the options must be an object")
	}
	return table.FromJSON(given)
}
