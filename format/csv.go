package format

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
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

// needsQuotes covers the separators that a spreadsheet may be set to, as well as those of the RFC.
var needsQuotes = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == ',' || c == ';' || c == 0x7F || c == c1Lead
	}
	return table
}()

func (e *encoder) putCell(cell string) {
	formula := looksLikeFormula(cell)
	plain := 0
	for plain < len(cell) && !needsQuotes[cell[plain]] {
		plain++
	}
	if plain == len(cell) && !formula {
		e.put(cell)
		return
	}
	e.putByte('"')
	if formula {
		e.putByte('\'')
	}
	e.put(cell[:plain])
	for at, r := range cell[plain:] {
		switch {
		case r == '"':
			e.put(`""`)
		case r == '\r':
			if !strings.HasPrefix(cell[plain+at:], "\r\n") {
				e.putByte('\n')
			}
		case r < 0xA0 && r != '\n' && r != '\t':
			e.out = utf8.AppendRune(e.out, display.Rune(r))
		default:
			e.out = utf8.AppendRune(e.out, r)
		}
	}
	e.putByte('"')
}

// looksLikeFormula reports whether a spreadsheet might run a cell. A number with a sign is only a number.
//
// https://owasp.org/www-community/attacks/CSV_Injection
func looksLikeFormula(cell string) bool {
	if cell == "" || isLetter(cell[0]) || cell[0]-'0' < 10 {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", first) && lexical.Number(cell) == ""
}
