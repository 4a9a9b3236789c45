package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/itemgraph/itemgraph/internal/paths"
)

// kindFile is the form of a kind's file. docs/tables.md describes each key.
type kindFile struct {
	Extends    string
	Name       string
	Types      []string
	Companions []string
	Variants   string
	Group      string
	Needs      []string
	Sitewide   bool
	Signs      map[string][]string
	Fallback   fallbackFile
	Column     []toml.Primitive

	columns []columnFile
}

type fallbackFile struct {
	Types      []string
	Companions []string
	Needs      []string
	Same       []string
}

type columnFile struct {
	Name        string
	Type        string
	From        string
	InAddress   string `toml:"in_address"`
	With        string
	Otherwise   string
	Sum         []string
	Above       *float64
	Enumeration string
	Spellings   map[string][]string
	TrueIf      string `toml:"true_if"`
	Join        string

	Fallback       string
	FallbackBefore string `toml:"fallback_before"`

	number int // its place in the file that wrote it last, from 1
}

// inheritedPaths stands for the paths that a column has in the kind that is extended.
const inheritedPaths = "..."

// decodeFile reads a kind's file. One that extends another is read over that, so the keys that it lacks stay.
func decodeFile(source string) (*kindFile, error) {
	file := new(kindFile)
	metadata, err := toml.Decode(source, file)
	if err == nil && file.Extends != "" {
		file, metadata, err = decodeOver(file.Extends, source)
	}
	if err != nil {
		return nil, err
	}
	inherited := len(file.columns)
	for i := range file.Column {
		if err := file.addColumn(&metadata, i, inherited); err != nil {
			return nil, err
		}
	}
	if unknown := metadata.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key %q", unknown[0].String())
	}
	return file, nil
}

func decodeOver(name, source string) (*kindFile, toml.MetaData, error) {
	builtIn, err := builtInSource(name)
	if err != nil {
		return nil, toml.MetaData{}, fmt.Errorf("extends: %w", err)
	}
	file, err := decodeFile(builtIn)
	if err != nil {
		return nil, toml.MetaData{}, err
	}
	file.Column = nil
	metadata, err := toml.Decode(source, file)
	return file, metadata, err
}

// addColumn appends a column, or changes the one of its name among the first so many.
func (file *kindFile) addColumn(metadata *toml.MetaData, place, inherited int) error {
	written := file.Column[place]
	own := columnFile{number: place + 1}
	if err := metadata.PrimitiveDecode(written, &own); err != nil {
		return err
	}
	at := slices.IndexFunc(file.columns[:inherited], func(c columnFile) bool { return c.Name == own.Name })
	if at < 0 {
		file.columns = append(file.columns, own)
		return nil
	}
	changed := &file.columns[at]
	before := *changed
	changed.number = own.number
	if err := metadata.PrimitiveDecode(written, changed); err != nil {
		return err
	}
	changed.From = withInherited(changed.From, cmp.Or(before.From, before.Name))
	changed.Otherwise = withInherited(changed.Otherwise, before.Otherwise)
	changed.Fallback = withInherited(changed.Fallback, before.Fallback)
	if own.FallbackBefore == "" && !slices.Contains(paths.Split(changed.From, '|'), before.FallbackBefore) {
		changed.FallbackBefore = ""
	}
	return nil
}

func withInherited(written, inherited string) string {
	var kept []string
	for _, path := range paths.Split(written, '|') {
		if path != inheritedPaths {
			kept = append(kept, path)
		} else if inherited != "" {
			kept = append(kept, inherited)
		}
	}
	return strings.Join(kept, " | ")
}
