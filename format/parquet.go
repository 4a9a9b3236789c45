package format

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"
)

// Parquet is by column, so a page's rows wait in a simple form until the container
// takes them. A string has its length before it, and a list its count. A row starts
// with the number of its first cells that it leaves out, as they are those of the row before.
func (e *encoder) parquet() {
	putCells := func(dst []byte, texts []string) []byte {
		for _, text := range texts {
			dst = append(binary.AppendUvarint(dst, uint64(len(text))), text...)
		}
		return dst
	}
	if len(e.Fields) == 0 {
		var start []byte
		e.valueRows(func(cells []string) { start = putCells(append(start[:0], 0), cells) }, func(cells []string) {
			e.out, start = putCells(append(e.out, start...), cells), append(start[:0], ownerCells)
		})
		return
	}
	e.fieldRows(func(cells row) {
		e.out = putCells(append(e.out, 0), []string{e.pageName()})
		for _, texts := range cells {
			e.out = putCells(binary.AppendUvarint(e.out, uint64(len(texts))), texts)
		}
	})
}

// rowGroupBytes bounds the rows that are held in memory.
const rowGroupBytes = 32 << 20

type parquetFile struct {
	writer  *parquet.GenericWriter[any]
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
	// Rows are in no order, so the least and greatest value of a page would tell a reader nothing.
	settings := []parquet.WriterOption{parquet.NewSchema("items", schema), parquet.Compression(&snappy.Codec{}), parquet.DataPageStatistics(false)}
	for _, path := range parquet.NewSchema("", schema).Columns() {
		settings = append(settings, parquet.SkipPageBounds(path...))
	}
	f.writer = parquet.NewGenericWriter[any](w, settings...)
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
	const batchRows = 256
	var previous [ownerCells]parquet.Value
	for len(rows) > 0 {
		for n := 0; n < batchRows && len(rows) > 0; n++ {
			repeated := int(rows[0])
			rows = rows[1:]
			for column := range f.columns {
				switch values := &f.columns[column]; {
				case f.lists && column > 0:
					rows = f.takeList(rows, column)
				case column < repeated:
					*values, f.held = append(*values, previous[column]), f.held+len(previous[column].ByteArray())
				default:
					var text []byte
					text, rows = f.takeText(rows)
					if *values = append(*values, parquet.ByteArrayValue(text)); column < ownerCells {
						previous[column] = parquet.ByteArrayValue(text)
					}
				}
			}
		}
		if err := f.writeColumns(); err != nil {
			return err
		}
	}
	return nil
}

func (f *parquetFile) takeText(rows []byte) (text, rest []byte) {
	length, width := binary.Uvarint(rows)
	f.held += width + int(length)
	return rows[width:][:length], rows[width:][length:]
}

func (f *parquetFile) takeList(rows []byte, column int) []byte {
	count, width := binary.Uvarint(rows)
	if rows = rows[width:]; count == 0 {
		f.columns[column] = append(f.columns[column], parquet.NullValue().Level(0, 0, column))
	}
	for i := range int(count) {
		var text []byte
		text, rows = f.takeText(rows)
		f.columns[column] = append(f.columns[column], parquet.ByteArrayValue(text).Level(min(i, 1), 1, column))
	}
	return rows
}

func (f *parquetFile) writeColumns() error {
	for column, writer := range f.writer.ColumnWriters() {
		if _, err := writer.WriteRowValues(f.columns[column]); err != nil {
			return err
		}
		f.columns[column] = f.columns[column][:0]
	}
	if f.held < rowGroupBytes {
		return nil
	}
	f.held = 0
	return f.writer.Flush()
}

func (f *parquetFile) close() error { return f.writer.Close() }
