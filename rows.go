package itemgraph

import (
	"context"

	"github.com/itemgraph/itemgraph/table"
)

// ExtractRow returns the row of the thing that a page is about, for a kind of table
// such as [table.Named]("product") gives. The row is nil if the page has no such thing.
func ExtractRow(ctx context.Context, page []byte, kind *table.Kind, options Options) (table.Row, error) {
	rows, err := extractRows(ctx, page, kind, options, false)
	if len(rows) == 0 {
		return nil, err
	}
	return rows[0], nil
}

// ExtractRows is [ExtractRow] for every thing of the kind, as on a listing or for a product's variants.
func ExtractRows(ctx context.Context, page []byte, kind *table.Kind, options Options) ([]table.Row, error) {
	return extractRows(ctx, page, kind, options, true)
}

func extractRows(ctx context.Context, page []byte, kind *table.Kind, options Options, each bool) ([]table.Row, error) {
	options.Table = kind
	doc, err := ExtractContext(ctx, page, options)
	if err != nil {
		return nil, err
	}
	return kind.Rows(doc, table.Options{Each: each, Limits: options.Limits})
}
