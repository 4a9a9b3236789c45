package scan_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/scan"
	"github.com/itemgraph/itemgraph/table"
)

func ExamplePages() {
	options := scan.Options{Reading: itemgraph.Options{Tidy: true, Types: []string{"Recipe"}}}
	for doc, err := range scan.Pages(context.Background(), options, "../examples/site.warc") {
		if err != nil {
			log.Print(err) // only this page is lost
			continue
		}
		for _, recipe := range doc.Items {
			fmt.Println(doc.Address, recipe.Get("name").Text)
		}
	}
	// Output:
	// https://example.org/porridge Porridge
	// https://example.org/soup Leek & potato soup
}

func ExampleRows() {
	recipes, err := table.Named("recipe")
	if err != nil {
		log.Fatal(err)
	}
	for row, err := range scan.Rows(context.Background(), recipes, scan.Options{}, "../examples/site.warc") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row["date"], row["name"])
	}
	// Output:
	// 2026-01-02T03:04:05Z Porridge
	// 2026-01-02T03:04:05Z Leek & potato soup
}

func ExampleError() {
	for _, err := range scan.Pages(context.Background(), scan.Options{}, "missing.html") {
		if failure, ok := errors.AsType[*scan.Error](err); ok {
			fmt.Println(failure.Page, errors.Is(err, fs.ErrNotExist))
		}
	}
	// Output: missing.html true
}
