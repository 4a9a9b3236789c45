package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/page/numbering"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

// A Cell is one value of a [Row], as text. Its column's type says how to take it.
type Cell struct {
	Text string   // a number or a boolean is spelled as in JSON
	List []string // in a column of lists
	Null bool     // only table rows have nulls
}

// A Row has a cell for each column. Its memory is reused for the next row.
type Row struct {
	Cells []Cell
	// Repeated says how many cells at the start are known to be those of the row before, which can save work.
	Repeated int
}

// errorColumn is the last of a table, and says what went wrong.
const errorColumn = "error"

// The columns of value rows. The owner's are the same in all the rows of an item.
var (
	ownerColumns = []string{"item", "syntax", "type", "id"}
	valueColumns = []string{"property", "reverse", "value", "kind", "lang", "value_item"}
)

func (o *Options) columns() []table.Column { return o.withLeading(o.ownColumns()) }

// ownColumns returns the columns of the rows' shape, which follow the leading ones.
func (o *Options) ownColumns() (columns []table.Column) {
	switch {
	case o.Table != nil:
		return slices.Concat(o.Table.Columns, textColumns(errorColumn))
	case len(o.Fields) > 0:
		for _, f := range o.Fields {
			columns = append(columns, table.Column{Name: f.Name(), Type: table.List})
		}
		return columns
	}
	return textColumns(slices.Concat(ownerColumns, valueColumns)...)
}

// valueRowColumns are made once, since making and checking them costs more than writing a small page does.
var valueRowColumns = sync.OnceValue(func() []table.Column { return new(Options).columns() })

func checkColumns(columns []table.Column) error {
	seen := map[string]bool{}
	for _, c := range columns {
		if seen[c.Name] {
			return fmt.Errorf("two columns are named %q", c.Name)
		}
		seen[c.Name] = true
	}
	return nil
}

// asksForRows reports whether a format that has a choice should write rows, and not items.
func (o *Options) asksForRows() bool { return o.Table != nil || len(o.Fields) > 0 }

func (e *encoder) hasColumn(name string) bool {
	return slices.ContainsFunc(e.columns, func(c table.Column) bool { return c.Name == name })
}

// rows passes on each row of the page, whichever shape they have.
func (e *encoder) rows(use func(Row)) {
	cells := make([]Cell, len(e.columns))
	e.fillLeading(cells)
	repeatedSize := 0
	emit := func(repeated int) bool {
		if repeated == 0 {
			repeatedSize = 0
		} else if repeatedSize == 0 {
			repeatedSize = sizeOf(cells[:repeated])
		}
		if !e.charge(repeatedSize + sizeOf(cells[repeated:])) {
			return false
		}
		use(Row{cells, repeated})
		return true
	}
	switch {
	case e.Table != nil:
		e.tableRows(cells, emit)
	case len(e.Fields) > 0:
		e.fieldRows(cells, emit)
	default:
		e.valueRows(cells, emit)
	}
}

func sizeOf(cells []Cell) (size int) {
	for i := range cells {
		size += len(cells[i].Text)
		for _, text := range cells[i].List {
			size += len(text) + 1
		}
	}
	return size
}

// Each shape of row fills in the cells after the leading ones, and calls emit until that reports false.

func (e *encoder) fieldRows(cells []Cell, emit func(repeated int) bool) {
	own := cells[len(cells)-len(e.Fields):]
	walker := query.NewWalker(e.doc, e.Limits)
	written := map[*item.Item]bool{} // merged items, whose parts would all give the same row
	for _, it := range e.doc.Items {
		if written[it.Merged] {
			continue
		}
		if it.Merged != nil {
			written[it.Merged] = true
		}
		for i, texts := range walker.Row(e.Fields, it) {
			own[i].List = texts
		}
		if err := walker.Err(); err != nil {
			e.fail(err)
		}
		if !emit(0) {
			return
		}
	}
}

// valueRows numbers items from 1 within their page. A shared item's values come once.
func (e *encoder) valueRows(cells []Cell, emit func(repeated int) bool) {
	var items numbering.Items
	for _, it := range e.doc.Items {
		items.Number(it)
	}
	ownStart := len(cells) - len(valueColumns)
	owner := cells[ownStart-len(ownerColumns):]
	own := cells[ownStart:]
	for i := 0; i < len(items.List); i++ {
		it := items.List[i]
		owner[0].Text = strconv.Itoa(i + 1)
		owner[1].Text = it.Syntax.String()
		owner[2].Text = strings.Join(it.Types, " ")
		owner[3].Text = it.ID
		repeated := 0
		for property, reverse := range allProperties(it) {
			own[0].Text = property.Name
			own[1].Text = strconv.FormatBool(reverse)
			for j := range property.Values {
				v := &property.Values[j]
				target := ""
				if v.Item != nil {
					target = strconv.Itoa(items.Number(v.Item) + 1)
				}
				own[2].Text = v.Text
				own[3].Text = kindName(v)
				own[4].Text = v.Lang
				own[5].Text = target
				if !emit(repeated) {
					return
				}
				repeated = ownStart
			}
		}
	}
}

func kindName(v *item.Value) string {
	switch v.Kind {
	case item.URL:
		return "url"
	case item.Nested:
		return "item"
	case item.Reference:
		return "reference"
	case item.Time, item.TimeText:
		return "time"
	case item.Data:
		return "data"
	case item.Number:
		return "number"
	case item.Typed:
		if _, datatype := splitIRI(v.Datatype()); datatype != "" {
			return datatype
		}
	}
	return "text"
}
