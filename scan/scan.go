// Package scan reads many pages, from whatever the command reads: files, folders, WARC and ARC archives, zip, WACZ and
// tar files, JSON Lines, http and https URLs, and "-" for standard input. Any of them may be compressed.
// It has no access to S3, so that a program which imports it does not link AWS's SDK.
//
// Pages are read on every core, and yielded in the order of the inputs. Memory stays bounded however large those
// are. A page that fails is yielded as an [*Error], and the scan goes on. Any other error is the last.
// Leaving the loop early stops the work and closes the files.
package scan

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// Pages yields the document of each page of the inputs. Its Input is the input that the page is from,
// and for a page of an archive its Record says which capture it is.
func Pages(ctx context.Context, options Options, inputs ...string) iter.Seq2[*item.Document, error] {
	whole := func(doc *item.Document) ([]*item.Document, error) { return []*item.Document{doc}, nil }
	return results(ctx, options, inputs, whole)
}

// Rows yields the row of the thing that each page is about, for a kind of table such as [table.Named]("product")
// gives. A page with no such thing gives no row, and counts as skipped.
//
// Besides the kind's columns a row has "page" and "input", and where they are known "date" and "record",
// as in the command's output. [itemgraph.UnmarshalRow] puts one in a struct.
func Rows(ctx context.Context, kind *table.Kind, options Options, inputs ...string) iter.Seq2[table.Row, error] {
	if kind == nil {
		return func(yield func(table.Row, error) bool) { yield(nil, errors.New("rows need a kind of table")) }
	}
	options.Reading.Table = kind
	return results(ctx, options, inputs, func(doc *item.Document) ([]table.Row, error) {
		rows, err := kind.Rows(doc, table.Options{Each: options.Each, Limits: options.Reading.Limits})
		for _, row := range rows {
			addOrigin(row, doc)
		}
		return rows, err
	})
}

func addOrigin(row table.Row, doc *item.Document) {
	row["page"] = cmp.Or(doc.Address, doc.Name)
	row["input"] = doc.Input
	if date := cmp.Or(doc.Record.Date, doc.Fetched); date != "" {
		row["date"] = date
	}
	if doc.Record.ID != "" {
		row["record"] = doc.Record.ID
	}
}
