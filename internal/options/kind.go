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

// A TableKind is the table of the kinds that were named. Each is built in, or has had its file read.
type TableKind struct {
	*table.Kind
	named    []*table.Kind
	recorded []string // the name of each, or its file's digest
}

func tableRows() []Option {
	recorded := func(v *Values) string { return strings.Join(v.Extraction.Table.recorded, ",") }
	return []Option{{
		Name: "table", Placeholder: "KIND,...",
		Help: "One typed row for each page, about its main thing. " +
			"With auto or several kinds, each page gets the kind that it is. Implies tidy.",
		Value:    Value{Kind: Paths, Set: addKind, Get: recorded},
		BuiltIn:  builtInKinds(),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name:     "each",
		Help:     "With table: a row for every thing, as on a listing or for a product's variants.",
		Value:    switchValue(func(v *Values) *bool { return &v.Extraction.Writing.Each }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name:     "explain",
		Help:     "With table: say why this thing or none was chosen, and where each cell came from.",
		Value:    switchValue(func(v *Values) *bool { return &v.Extraction.Writing.Explain }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}}
}

func builtInKinds() []string { return append([]string{table.Auto}, table.Names()...) }

func addKind(v *Values, name string) error {
	kind, recorded, err := readKind(name)
	if err != nil {
		return err
	}
	return v.Extraction.Table.add(kind, recorded)
}

// AddSources adds kinds by the texts of their files, for a caller that cannot name a file.
func (t *TableKind) AddSources(sources []string) error {
	for _, source := range sources {
		if slices.Contains(builtInKinds(), source) {
			return fmt.Errorf("kind: it takes the text of a kind's file; for a built-in kind, set table to %q", source)
		}
		kind, err := table.Parse([]byte(source))
		if err == nil {
			err = t.add(kind, digestOf([]byte(source)))
		}
		if err != nil {
			return fmt.Errorf("kind: %w", err)
		}
	}
	return nil
}

func (t *TableKind) add(kind *table.Kind, recorded string) (err error) {
	if slices.Contains(t.recorded, recorded) {
		return nil
	}
	t.named = append(t.named, kind)
	t.recorded = append(t.recorded, recorded)
	t.Kind, err = table.AnyOf(t.named...)
	return err
}

// readKind takes a built-in name before a file of that name, so that the working directory cannot change a result.
func readKind(name string) (kind *table.Kind, recorded string, err error) {
	builtIn, unknown := table.Named(name)
	if slices.Contains(builtInKinds(), name) {
		return builtIn, name, unknown
	}
	source, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, "", unknown
	}
	if err != nil {
		return nil, "", err
	}
	kind, err = table.Parse(source)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", name, err)
	}
	return kind, digestOf(source), nil
}

func digestOf(source []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(source)) }
