package format

import (
	"io"
	"strings"

	vectorutf8 "github.com/segmentio/asm/utf8"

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
		out := packNumber(e.out, row.Repeated)
		for i := row.Repeated; i < len(row.Cells); i++ {
			switch cell := &row.Cells[i]; {
			case cell.Null:
				out = packNumber(out, 0)
			case e.columns[i].Type == table.List:
				out = packNumber(out, 1+len(cell.List))
				for _, text := range cell.List {
					out = append(packNumber(out, len(text)), text...)
				}
			case cell.Text == "":
				out = packNumber(out, 1)
			default:
				out = append(packNumber(out, 1+len(cell.Text)), cell.Text...)
			}
		}
		e.out = out
	})
}

// A number takes six bits to a byte, the lowest first, with a seventh bit where more follow.
// That is ASCII, so one test of a whole page shows that each string in it is UTF-8.
const (
	digitBits  = 6
	moreDigits = 1 << digitBits
)

func packNumber(out []byte, n int) []byte {
	for ; n >= moreDigits; n >>= digitBits {
		out = append(out, byte(n%moreDigits+moreDigits))
	}
	return append(out, byte(n))
}

func unpackNumber(packed string) (n int, rest string) {
	for shift := 0; ; shift += digitBits {
		digit := int(packed[0])
		packed = packed[1:]
		n |= digit % moreDigits << shift
		if digit < moreDigits {
			return n, packed
		}
	}
}

// An unpacker is the container that hands packed rows to a [RowWriter].
type unpacker struct {
	writer  RowWriter
	columns []table.Column
	cells   []Cell
}

func unpacking(open func(io.Writer, *Options) RowWriter) func(io.Writer, *Options) container {
	return func(w io.Writer, options *Options) container {
		columns := options.columns()
		return &unpacker{writer: open(w, options), columns: columns, cells: make([]Cell, len(columns))}
	}
}

func (u *unpacker) add(page *encoder) error {
	valid := vectorutf8.Valid(page.out)
	for packed := string(page.out); packed != ""; {
		var repeated int
		repeated, packed = unpackNumber(packed)
		packed = u.unpackCells(packed, repeated)
		if !valid {
			mend(u.cells)
		}
		if err := u.writer.WriteRow(Row{u.cells, repeated}); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) unpackCells(packed string, from int) (rest string) {
	for i := from; i < len(u.cells); i++ {
		cell := &u.cells[i]
		var n int
		n, packed = unpackNumber(packed)
		cell.Null = n == 0
		length := max(n-1, 0)
		if u.columns[i].Type != table.List {
			cell.Text = packed[:length]
			packed = packed[length:]
			continue
		}
		cell.List = cell.List[:0]
		for range length {
			n, packed = unpackNumber(packed)
			cell.List = append(cell.List, packed[:n])
			packed = packed[n:]
		}
	}
	return packed
}

// mend replaces what is not UTF-8, as a file's name or the text of a hand-built document may not be.
func mend(cells []Cell) {
	for i := range cells {
		cells[i].Text = strings.ToValidUTF8(cells[i].Text, "\uFFFD")
		for j, text := range cells[i].List {
			cells[i].List[j] = strings.ToValidUTF8(text, "\uFFFD")
		}
	}
}

func (u *unpacker) close() error { return u.writer.Close() }
