package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/table"
)

// The leading columns say where a row is from, whatever its shape: page, input, date, and those of the user's list.
const (
	pageColumn  = "page"
	inputColumn = "input"
	dateColumn  = "date"
)

// listPrefix goes before the name of a list's column, if that name is taken.
const listPrefix = "input_"

// takenNames are those that a line of JSON or a row may have, even where no column of the file has them.
var takenNames = []string{pageColumn, inputColumn, dateColumn, "record", "truncated", "items", "explain", errorColumn}

func (o *Options) hasInputColumn() bool { return o.Table != nil || o.Input }

// firstListColumn returns the place of the list's columns.
func (o *Options) firstListColumn() int {
	place := 1
	if o.hasInputColumn() {
		place++
	}
	if o.Date {
		place++
	}
	return place
}

// leadingCount returns how many columns come before those of the rows' own shape.
func (o *Options) leadingCount() int { return o.firstListColumn() + len(o.ListColumns) }

// withLeading puts the leading columns before those of a shape of row.
func (o *Options) withLeading(own []table.Column) []table.Column {
	names := []string{pageColumn}
	if o.hasInputColumn() {
		names = append(names, inputColumn)
	}
	if o.Date {
		names = append(names, dateColumn)
	}
	return append(textColumns(slices.Concat(names, o.listNames(own))...), own...)
}

// listNames returns the names of the list's columns, made to differ from all others. Letter case makes no
// difference, as it makes none to SQL.
func (o *Options) listNames(own []table.Column) (names []string) {
	if len(o.ListColumns) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, column := range append(textColumns(takenNames...), own...) {
		taken[strings.ToLower(column.Name)] = true
	}
	for _, name := range o.ListColumns {
		for taken[strings.ToLower(name)] {
			name = listPrefix + name
		}
		taken[strings.ToLower(name)] = true
		names = append(names, name)
	}
	return names
}

func textColumns(names ...string) []table.Column {
	columns := make([]table.Column, len(names))
	for i, name := range names {
		columns[i] = table.Column{Name: name, Type: table.Text}
	}
	return columns
}

// fillLeading sets the leading cells, which are the same in all the rows of a page.
func (e *encoder) fillLeading(cells []Cell) {
	cells[0].Text = e.pageName()
	if e.hasInputColumn() {
		cells[1].Text = e.inputName()
	}
	first := e.firstListColumn()
	if e.Date {
		cells[first-1] = e.optionalCell(e.date())
	}
	for i := range e.ListColumns {
		cells[first+i] = e.listCell(i)
	}
}

// date returns when the page was captured or fetched, or "".
func (e *encoder) date() string { return cmp.Or(e.doc.Record.Date, e.doc.Fetched) }

func (e *encoder) listCell(i int) Cell {
	if i >= len(e.doc.ListCells) {
		return e.optionalCell("")
	}
	return e.optionalCell(e.doc.ListCells[i])
}

// optionalCell is null for no text, in the rows that have nulls.
func (e *encoder) optionalCell(text string) Cell {
	return Cell{Text: text, Null: text == "" && e.Table != nil}
}

// openLine starts an object with the members that say where it is from.
// Those of a record give way to any column of the same name, since an object has each name once.
func (j *jsonEncoder) openLine() {
	j.open('{')
	j.key(pageColumn)
	j.putQuoted(j.pageName())
	if j.asksForRows() && j.hasInputColumn() {
		j.key(inputColumn)
		j.putQuoted(j.inputName())
	} else if j.doc.Input != j.pageName() && (j.Input || !j.hasColumn(inputColumn)) {
		j.field(inputColumn, j.doc.Input)
	}
	if id := j.doc.Record.ID; id != "" && !j.hasColumn("record") {
		j.field("record", id)
	}
	j.dateMember()
	if j.doc.Record.Truncated && !j.hasColumn("truncated") {
		j.key("truncated")
		j.put("true")
	}
	for i := range j.ListColumns {
		cell := j.listCell(i)
		j.key(j.columns[j.firstListColumn()+i].Name)
		j.cell(table.Text, &cell)
	}
}

// dateMember writes a date that is known. Only a table's rows all have the same members, and so a null for none.
func (j *jsonEncoder) dateMember() {
	switch date := j.date(); {
	case date == "" && j.Date && j.Table != nil:
		j.key(dateColumn)
		j.put("null")
	case date != "" && (j.Date || !j.hasColumn(dateColumn)):
		j.field(dateColumn, date)
	}
}
