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
	header.putRecord(options.columns())
	return &frame{w: w, header: string(header.out)}
}

// https://www.rfc-editor.org/rfc/rfc4180
func (e *encoder) csv() {
	if len(e.Fields) == 0 {
		var owner []byte
		e.valueRows(func(cells []string) {
			from := len(e.out)
			e.putRecord(cells)
			owner, e.out = append(append(owner[:0], e.out[from:len(e.out)-len("\r\n")]...), ','), e.out[:from]
		}, func(cells []string) {
			e.out = append(e.out, owner...)
			e.putRecord(cells)
		})
		return
	}
	var record []string
	e.fieldRows(func(cells row) {
		record = append(record[:0], e.pageName())
		for _, texts := range cells {
			record = append(record, strings.Join(texts, "\n"))
		}
		e.putRecord(record)
	})
}

func (e *encoder) putRecord(cells []string) {
	for i, cell := range cells {
		if i > 0 {
			e.putByte(',')
		}
		e.putCell(cell)
	}
	e.put("\r\n")
}

// needsQuotes covers the separators that a spreadsheet may be set to, as well as those of the RFC.
var needsQuotes = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == ',' || c == ';' || c == 0x7F || c == c1Lead
	}
	return table
}()

func (e *encoder) putCell(cell string) {
	formula, plain := looksLikeFormula(cell), 0
	for plain < len(cell) && !needsQuotes[cell[plain]] {
		plain++
	}
	if plain == len(cell) && !formula {
		e.put(cell)
		return
	}
	if e.putByte('"'); formula {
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
