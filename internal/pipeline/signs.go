package pipeline

import (
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/item"
)

// SignsOf returns a quick test of whether a page seems to have any of these syntaxes. It does not parse the page.
func SignsOf(syntaxes item.Syntax) func(page []byte) bool {
	search := sync.OnceValue(func() *scan.Words {
		var signs []string
		for _, row := range syntax.Table {
			if syntaxes&row.Syntax != 0 {
				signs = append(signs, row.Needs.Signs...)
			}
		}
		return scan.NewWords(signs...)
	})
	return func(page []byte) bool {
		// Most signs are in the head, and the search runs backwards, so it is given growing pieces from the start.
		const firstPiece, longestSign = 4 << 10, 64
		for from, to := 0, firstPiece; from < len(page); from, to = to, 2*to {
			if search().In(page[from:min(to+longestSign, len(page))]) {
				return true
			}
		}
		return false
	}
}
