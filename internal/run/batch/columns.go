package batch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/table"
)

// Releases add columns, and the files of one folder must still read as one table. So a folder records the columns
// that are not fixed by its options, and every later run writes just those.

const dateColumn = "date" // no kind may have a column of this name

// currentColumns returns the columns that a new folder records.
func (b *Batch) currentColumns() (names []string) {
	if run.HasRoomForDate(b.Writing, b.Format) {
		names = append(names, dateColumn)
	}
	if kind := b.Writing.Table; kind != nil {
		for _, column := range kind.Columns {
			names = append(names, column.Name)
		}
	}
	return names
}

// keepColumns has the run write these columns, in their order.
func (b *Batch) keepColumns(names []string) error {
	b.Writing.Date = slices.Contains(names, dateColumn)
	current := b.Writing.Table
	if current == nil {
		return nil
	}
	kept := *current
	kept.Columns = nil
	for _, name := range names {
		i := slices.IndexFunc(current.Columns, func(c table.Column) bool { return c.Name == name })
		if i >= 0 {
			kept.Columns = append(kept.Columns, current.Columns[i])
		} else if name != dateColumn {
			return &MixError{fmt.Sprintf("the folder's tables have the column %q, which this itemgraph lacks", name)}
		}
	}
	b.Writing.Table = &kept
	return nil
}

// columnsOfVersion2 returns the columns of a folder from before they were recorded, given its option "table".
func columnsOfVersion2(option string, kind *table.Kind) ([]string, error) {
	if kind == nil {
		return nil, nil
	}
	if names, isBuiltIn := builtInOfVersion2(option); isBuiltIn {
		return strings.Fields(names), nil
	}
	// A table had the columns that its file names, and no others.
	var file struct{ Column []struct{ Name string } }
	_, err := toml.Decode(kind.Source(), &file)
	var names []string
	for _, column := range file.Column {
		names = append(names, column.Name)
	}
	return names, err
}

func builtInOfVersion2(kind string) (names string, ok bool) {
	names, ok = map[string]string{
		"product":  "name brand sku gtin price currency availability rating reviews image url",
		"article":  "headline authors published modified publisher language description image url",
		"recipe":   "name authors ingredients steps yield total_minutes rating reviews image url",
		"event":    "name start end venue address price currency status url",
		"business": "name type street locality region postal_code country latitude longitude telephone url",
		"preview":  "title description image site type url",
		"job": "title company location remote posted valid_through salary_min salary_max currency salary_period " +
			"employment_type url",
	}[kind]
	return names, ok
}
