package format

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"
)

// Parquet is by column, so a page's rows wait in a simple form until the
// container takes them: each cell is a count, and that many strings with their lengths.
func (e *encoder) parquet() {
	putCell := func(texts ...string) {
		e.out = binary.AppendUvarint(e.out, uint64(len(texts)))
		for _, text := range texts {
			e.out = append(binary.AppendUvarint(e.out, uint64(len(text))), text...)
		}
	}
	if len(e.Fields) == 0 {
		e.valueRows(func(cells []string) {
			for _, cell := range cells {
				putCell(cell)
			}
		})
		return
	}
	e.fieldRows(func(cells row) {
		putCell(e.pageName())
		for _, texts := range cells {
			putCell(texts...)
		}
	})
}

// rowGroupBytes bounds the rows that are held in memory.
const rowGroupBytes = 32 << 20

type parquetFile struct {
	writer  *parquet.Writer
	columns [][]parquet.Value
	lists   bool // every column but the first is a list
	held    int
}

func openParquet(w io.Writer, options *Options) container {
	f := &parquetFile{lists: len(options.Fields) > 0}
	schema := orderedGroup{parquet.Group{}, options.columns()}
	for i, name := range schema.order {
		if schema.Group[name] = parquet.String(); f.lists && i > 0 {
			schema.Group[name] = parquet.List(parquet.String())
		}
	}
	f.columns = make([][]parquet.Value, len(schema.order))
	f.writer = parquet.NewWriter(w, parquet.NewSchema("items", schema), parquet.Compression(&snappy.Codec{}))
	return f
}

// An orderedGroup keeps its columns in the user's order, where a parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	order []string
}

func (g orderedGroup) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return slices.Index(g.order, a.Name()) - slices.Index(g.order, b.Name()) })
	return fields
}

func (f *parquetFile) add(rows []byte) error {
	const batchRows = 512
	for len(rows) > 0 {
		before := len(rows)
		for n := 0; n < batchRows && len(rows) > 0; n++ {
			for column := range f.columns {
				rows = f.takeCell(rows, column)
			}
		}
		for column, writer := range f.writer.ColumnWriters() {
			if _, err := writer.WriteRowValues(f.columns[column]); err != nil {
				return err
			}
			f.columns[column] = f.columns[column][:0]
		}
		if f.held += before - len(rows); f.held >= rowGroupBytes {
			if err := f.writer.Flush(); err != nil {
				return err
			}
			f.held = 0
		}
	}
	return nil
}

// takeCell adds the first cell of rows to its column, and returns the rest.
func (f *parquetFile) takeCell(rows []byte, column int) []byte {
	takeNumber := func() int {
		n, width := binary.Uvarint(rows)
		rows = rows[width:]
		return int(n)
	}
	count, definition := takeNumber(), 0
	if count == 0 {
		f.columns[column] = append(f.columns[column], parquet.NullValue().Level(0, 0, column))
	} else if f.lists && column > 0 {
		definition = 1
	}
	for i := range count {
		length := takeNumber()
		f.columns[column] = append(f.columns[column], parquet.ByteArrayValue(rows[:length]).Level(min(i, 1), definition, column))
		rows = rows[length:]
	}
	return rows
}

func (f *parquetFile) close() error { return f.writer.Close() }
