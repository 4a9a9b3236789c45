package pipeline

import (
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/item"
)

// SignsOf returns a quick test of whether a page seems to have any of these syntaxes. It does not parse the page.
func SignsOf(syntaxes item.Syntax) func(page []byte) bool {
	var signs []string
	for _, row := range syntax.Table {
		if syntaxes&row.Syntax != 0 {
			signs = append(signs, row.Needs.Signs...)
		}
	}
	return scan.NewWords(signs...).In
}
