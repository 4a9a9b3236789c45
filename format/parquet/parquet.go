// Package parquet adds Parquet to the formats. Importing it is enough for [format.Named] to know the name.
//
// Files use only what every reader has: version 1 data pages, the plain encoding and Snappy.
package parquet

import (
	"io"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/table"
)

// Format writes rows as Parquet.
var Format = format.Register(format.Format{
	Name: "parquet", Extension: ".parquet", MediaType: "application/vnd.apache.parquet", Binary: true,
}, open)

const (
	rowGroupBytes = 32 << 20 // bounds the rows that are held in memory
	batchRows     = 256      // go to the column writers together, unless they reach batchBytes first
	batchBytes    = 1 << 20
)

type file struct {
	writer  *parquet.GenericWriter[any]
	columns []column
	text    []byte // backs the strings of the batch
	rows    int    // in the batch
	held    int    // bytes in the row group
}

// A column gathers a batch of values.
type column struct {
	table.Column
	index int
	// present is the definition level of a cell that is not null: 1 if there can be nulls, or else 0.
	present int
	plain   bool // it holds text and no nulls, so its values need no levels
	values  []parquet.Value
}

func open(w io.Writer, columns []table.Column, nullable bool) format.RowWriter {
	f := new(file)
	group := orderedGroup{Group: parquet.Group{}}
	for i, c := range columns {
		node := nodeOf(c.Type)
		present := 0
		if nullable {
			node = parquet.Optional(node)
			present = 1
		}
		group.Group[c.Name] = node
		group.order = append(group.order, c.Name)
		plain := c.Type == table.Text && !nullable
		f.columns = append(f.columns, column{Column: c, index: i, present: present, plain: plain})
	}
	// The library always writes a page index. Without true bounds in it, a filter in Spark passes over every page.
	f.writer = parquet.NewGenericWriter[any](w,
		parquet.NewSchema("items", group),
		parquet.DataPageVersion(1),
		parquet.DefaultEncoding(&parquet.Plain),
		parquet.Compression(&snappy.Codec{}),
		parquet.DataPageStatistics(false),
	)
	return f
}

func nodeOf(t table.Type) parquet.Node {
	switch t {
	case table.Number:
		return parquet.Leaf(parquet.DoubleType)
	case table.Integer:
		return parquet.Leaf(parquet.Int64Type)
	case table.Boolean:
		return parquet.Leaf(parquet.BooleanType)
	case table.List:
		return parquet.List(parquet.String())
	}
	return parquet.String()
}

// An orderedGroup keeps its columns in the user's order, where a parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	order []string
}

func (g orderedGroup) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return slices.Index(g.order, a.Name()) - slices.Index(g.order, b.Name())
	})
	return fields
}

func (f *file) WriteRow(row format.Row) error {
	for i := range f.columns {
		c := &f.columns[i]
		cell := &row.Cells[i]
		switch {
		case c.plain && i < row.Repeated && f.rows > 0:
			c.values = append(c.values, c.values[f.rows-1])
			f.held += len(cell.Text)
		case c.plain:
			c.values = append(c.values, f.textValue(cell.Text))
		default:
			if err := f.addCell(c, cell); err != nil {
				return err
			}
		}
	}
	f.rows++
	if f.rows < batchRows && len(f.text) < batchBytes && f.held < rowGroupBytes {
		return nil
	}
	return f.writeBatch()
}

func (f *file) addCell(c *column, cell *format.Cell) error {
	switch {
	case cell.Null:
		c.add(parquet.NullValue(), 0, 0)
	case c.Type == table.List:
		f.addList(c, cell.List)
	default:
		value, err := f.scalar(c.Type, cell.Text)
		c.add(value, 0, c.present)
		return err
	}
	return nil
}

func (c *column) add(value parquet.Value, repetition, definition int) {
	c.values = append(c.values, value.Level(repetition, definition, c.index))
}

func (f *file) addList(c *column, list []string) {
	if len(list) == 0 {
		c.add(parquet.NullValue(), 0, c.present)
	}
	for i, text := range list {
		c.add(f.textValue(text), min(i, 1), c.present+1)
	}
}

func (f *file) scalar(t table.Type, text string) (parquet.Value, error) {
	switch t {
	case table.Number:
		number, err := strconv.ParseFloat(text, 64)
		return parquet.DoubleValue(number), err
	case table.Integer:
		integer, err := strconv.ParseInt(text, 10, 64)
		return parquet.Int64Value(integer), err
	case table.Boolean:
		return parquet.BooleanValue(text == "true"), nil
	}
	return f.textValue(text), nil
}

func (f *file) textValue(text string) parquet.Value {
	const lengthBytes = 4
	f.held += lengthBytes + len(text)
	from := len(f.text)
	f.text = append(f.text, text...)
	return parquet.ByteArrayValue(f.text[from:])
}

func (f *file) writeBatch() error {
	for i, writer := range f.writer.ColumnWriters() {
		c := &f.columns[i]
		if _, err := writer.WriteRowValues(c.values); err != nil {
			return err
		}
		c.values = c.values[:0]
	}
	f.rows = 0
	f.text = f.text[:0]
	if f.held < rowGroupBytes {
		return nil
	}
	f.held = 0
	return f.writer.Flush()
}

func (f *file) Close() error {
	if f.rows > 0 {
		if err := f.writeBatch(); err != nil {
			return err
		}
	}
	return f.writer.Close()
}
