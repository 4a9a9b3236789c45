// Package csvcell writes page text as a cell of CSV that a spreadsheet takes for text.
package csvcell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
)

// c1Lead is the first byte of U+0080 to U+00BF, which include the C1 controls.
const c1Lead = 0xC2

// needsQuotes covers the separators that a spreadsheet may be set to, as well as those of the RFC.
var needsQuotes = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == ',' || c == ';' || c == 0x7F || c == c1Lead
	}
	return table
}()

// Append appends a cell, in quotes if it needs them, and after an apostrophe if it could be run as a formula.
func Append(out []byte, cell string) []byte {
	formula := looksLikeFormula(cell)
	plain := 0
	for plain < len(cell) && !needsQuotes[cell[plain]] {
		plain++
	}
	if plain == len(cell) && !formula {
		return append(out, cell...)
	}
	out = append(out, '"')
	if formula {
		out = append(out, '\'')
	}
	out = append(out, cell[:plain]...)
	for at, r := range cell[plain:] {
		switch {
		case r == '"':
			out = append(out, `""`...)
		case r == '\r':
			if !strings.HasPrefix(cell[plain+at:], "\r\n") {
				out = append(out, '\n')
			}
		case r < 0xA0 && r != '\n' && r != '\t':
			out = utf8.AppendRune(out, display.Rune(r))
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}

// looksLikeFormula reports whether a spreadsheet might run a cell. A number with a sign is only a number.
//
// https://owasp.org/www-community/attacks/CSV_Injection
func looksLikeFormula(cell string) bool {
	if cell == "" || scan.Lower(cell[0])-'a' < 26 || cell[0]-'0' < 10 {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", first) && lexical.Number(cell) == ""
}
