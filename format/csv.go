package format

import (
	"io"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/csvcell"
)

// openCSV starts with a byte order mark, without which Excel takes UTF-8 for the system's code page.
func openCSV(w io.Writer, options *Options) container {
	header := encoder{out: []byte("\uFEFF")}
	for i, column := range options.columns() {
		if i > 0 {
			header.putByte(',')
		}
		header.putCell(column.Name)
	}
	return &frame{w: w, header: string(header.out) + "\r\n"}
}

// https://www.rfc-editor.org/rfc/rfc4180
func (e *encoder) csv() {
	starts := make([]int, len(e.columns)) // of the cells of the last row that repeated none
	e.rows(func(row Row) {
		if row.Repeated > 0 {
			e.out = append(e.out, e.out[starts[0]:starts[row.Repeated]]...)
		}
		for i := row.Repeated; i < len(row.Cells); i++ {
			if row.Repeated == 0 {
				starts[i] = len(e.out)
			}
			if i > 0 {
				e.putByte(',')
			}
			if cell := &row.Cells[i]; len(cell.List) > 0 {
				e.putCell(strings.Join(cell.List, "\n"))
			} else if cell.Text != "" {
				e.putCell(cell.Text)
			}
		}
		e.put("\r\n")
	})
}

func (e *encoder) putCell(cell string) { e.out = csvcell.Append(e.out, cell) }
