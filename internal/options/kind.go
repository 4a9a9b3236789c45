package options

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/table"
)

// A TableKind is a kind of table that is built in, or whose file has been read.
type TableKind struct {
	*table.Kind
	recorded string // its name, or its file's digest
}

func tableRows() []Option {
	return []Option{{
		Name: "table", Placeholder: "KIND",
		Help:     "One typed row for each page, about its main thing. Implies tidy.",
		Value:    Value{Kind: Path, Set: readKind, Get: func(v *Values) string { return v.Extraction.Table.recorded }},
		BuiltIn:  table.Names(),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name:     "each",
		Help:     "With table: a row for every thing, as on a listing or for a product's variants.",
		Value:    switchValue(func(v *Values) *bool { return &v.Extraction.Each }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}}
}

// readKind takes a built-in name before a file of that name, so that the working directory cannot change a result.
func readKind(v *Values, name string) error {
	builtIn, unknown := table.Named(name)
	if slices.Contains(table.Names(), name) {
		v.Extraction.Table = TableKind{builtIn, name}
		return unknown
	}
	source, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return unknown
	}
	if err != nil {
		return err
	}
	kind, err := table.Parse(source)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	v.Extraction.Table = TableKind{kind, fmt.Sprintf("sha256:%x", sha256.Sum256(source))}
	return nil
}
