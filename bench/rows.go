package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
	"github.com/itemgraph/itemgraph/table"
)

const address = "https://shop.example/dir/page"

func extract(page []byte) *item.Document {
	return must(itemgraph.Extract(page, itemgraph.Options{Address: address}))
}

func linter(profile string) func(page []byte) {
	options := lint.Options{Address: address, Profile: profile}
	return func(page []byte) { must(lint.Check(context.Background(), page, options)) }
}

const withSelector = `extends = "product"
column = [{name = "price", from = "... | css(main .price)"}]`

func tabulator(kind *table.Kind) func(page []byte) {
	options := itemgraph.Options{Address: address}
	return func(page []byte) { must(itemgraph.ExtractRow(context.Background(), page, kind, options)) }
}

func (w *workshop) library(name string, p pages, work func([]byte)) {
	w.speedRow(name, p.size(), p.each(work), p.baseline())
}

func (w *workshop) realPages(all pages) {
	marked := all.with(true)
	w.library("Library, pages with microdata", marked, func(page []byte) { extract(page) })
	w.library("Library, pages with no microdata", all.with(false), func(page []byte) { extract(page) })
	w.library("Library, all syntaxes and tidy", all, func(page []byte) {
		must(itemgraph.Extract(page, itemgraph.Options{Address: address, Syntax: item.AllSyntaxes, Tidy: true}))
	})
	w.library("Library, `--table product`", all, tabulator(must(table.Named("product"))))
	w.library("Library, `--table auto`", all, tabulator(must(table.Named(table.Auto))))
	w.library("Library, `--table product` and a selector", all, tabulator(must(table.Parse([]byte(withSelector)))))
	w.library("Library, lint", all, linter(""))
	w.library("Library, lint with the Google profile", all, linter("google"))
	w.writers("Pages with microdata", marked)
	if len(marked) > 0 {
		w.allocation(marked)
		w.commands(marked)
	}
	w.archive(all)
	w.containers(all)
	w.sites(all)
	w.service(all)
}

func (w *workshop) writers(name string, p pages) {
	for _, f := range format.All() {
		w.speedRow(name+" to `"+f.Name+"`", p.size(), timed(func() {
			writer := f.NewWriter(io.Discard, format.Options{})
			for _, page := range p {
				err := writer.Write(extract(page))
				if _, refused := errors.AsType[*format.TermError](err); !refused && err != format.ErrOnePage {
					must(0, err) // either comes only after the work
				}
			}
			must(0, writer.Close())
		}), p.baseline())
	}
}

func (w *workshop) allocation(p pages) {
	used := func() float64 {
		return allocated(func() {
			for _, page := range p {
				extract(page)
			}
		})
	}
	written := func() float64 {
		var json bytes.Buffer
		for _, page := range p {
			must(0, format.JSON.Write(&json, extract(page), format.Options{}))
		}
		return float64(json.Len())
	}
	perPage := func(size float64) string { return fmt.Sprintf("%.1f KB", size/1e3/float64(len(p))) }
	w.ratioRow("Allocation for a page, against its JSON", perPage, used, written)
}

func (w *workshop) otherInputs() {
	if *small != "" {
		w.library("Library, small pages", loadPages(*small), func(page []byte) { extract(page) })
	}
	dense := pages{fixture.Listing(5000)}
	w.library("Library, a listing of 5,000 products", dense, func(page []byte) { extract(page) })
	w.writers("The listing", dense)
	linked := slices.Repeat(pages{fixture.LinkedListing(5000)}, 10)
	w.onOneCore("Command, ten listings with relative, query and non-ASCII links", linked)
	toJSON := func(page []byte) { must(0, format.JSON.Write(io.Discard, extract(page), format.Options{})) }
	tenfold := pages{fixture.Listing(50_000)}
	w.timeRow("Time for ten times the listing, against once", tenfold.each(toJSON), dense.each(toJSON))
	w.longList()
	w.followRows()
	w.startUp()
}
