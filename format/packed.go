package format

import (
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/table"
)

// A RowWriter makes a file from rows, for a format in which a row's bytes depend on the other rows.
type RowWriter interface {
	// WriteRow adds a row, whose text is valid UTF-8. It may keep the strings but not the slices.
	WriteRow(Row) error
	// Close ends the file. It does not close the underlying writer.
	Close() error
}

// packRows keeps a page's rows in a compact form until it is their turn. A row starts with the
// number of repeated cells, which it leaves out. Every other cell starts with 0 for a null, or
// else with 1 more than the length of its text or list. A member of a list has its length before it.
func (e *encoder) packRows() {
	e.rows(func(row Row) {
		e.packNumber(row.Repeated)
		for i := row.Repeated; i < len(row.Cells); i++ {
			switch cell := &row.Cells[i]; {
			case cell.Null:
				e.packNumber(0)
			case e.columns[i].Type == table.List:
				e.packNumber(1 + len(cell.List))
				for _, text := range cell.List {
					e.packText(0, text)
				}
			default:
				e.packText(1, cell.Text)
			}
		}
	})
}

func (e *encoder) packNumber(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) packText(extra int, text string) {
	if text != "" && !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	e.packNumber(extra + len(text))
	e.put(text)
}

// An unpacker is the container that hands packed rows to a [RowWriter].
type unpacker struct {
	writer  RowWriter
	columns []table.Column
	cells   []Cell

	// The page, as bytes for its numbers and as one string that the cells share.
	bytes []byte
	text  string
	at    int
}

func unpacking(open func(io.Writer, *Options) RowWriter) func(io.Writer, *Options) container {
	return func(w io.Writer, options *Options) container {
		columns := options.columns()
		return &unpacker{writer: open(w, options), columns: columns, cells: make([]Cell, len(columns))}
	}
}

func (u *unpacker) add(page *encoder) error {
	u.bytes = page.out
	u.text = string(page.out)
	for u.at = 0; u.at < len(u.text); {
		repeated := u.number()
		for i := repeated; i < len(u.cells); i++ {
			u.unpack(&u.cells[i], u.columns[i].Type == table.List)
		}
		if err := u.writer.WriteRow(Row{u.cells, repeated}); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) unpack(cell *Cell, isList bool) {
	length := u.number() - 1
	cell.Null = length < 0
	if !isList {
		cell.Text = u.take(max(length, 0))
		return
	}
	cell.List = cell.List[:0]
	for range length {
		cell.List = append(cell.List, u.take(u.number()))
	}
}

func (u *unpacker) number() int {
	n, width := binary.Uvarint(u.bytes[u.at:])
	u.at += width
	return int(n)
}

func (u *unpacker) take(length int) string {
	u.at += length
	return u.text[u.at-length : u.at]
}

func (u *unpacker) close() error { return u.writer.Close() }
