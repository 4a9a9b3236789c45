// Package syntax is the table of syntaxes. A syntax is a way of writing items in a page.
// Each has a package of its own below this one, and one row here.
//
// Such a package declares its attributes with html.NewAttrKey. Its [page.Needs] name the words that give the syntax
// away in a page's bytes, and the elements whose whole content it wants; FuzzEarlyStop checks that these leave out
// nothing. Its [Reader] makes ordinary items, so every writer, query and table works on them.
package syntax

import (
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/internal/syntax/metatags"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/internal/syntax/microformats"
	"github.com/itemgraph/itemgraph/internal/syntax/rdfa"
	"github.com/itemgraph/itemgraph/item"
)

// A Row is all that the pipeline knows of a syntax.
type Row struct {
	Syntax    item.Syntax
	Needs     *page.Needs
	NewReader func() Reader
}

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader interface {
	// Read appends the top-level items to the page's document, in tree order, with their diagnostics.
	// Items come from the page's memory, and what can multiply is counted on its meter.
	Read(*page.Page)
	// Release drops the reader's hold on the last page and its result.
	Release()
}

// A Scout is a [Reader] that can tell, far sooner than it could read a page, that it would find none of some clues.
// A table spares a page the reading only if every reader that has anything to read says so.
type Scout interface {
	MayFind(*page.Page, *paths.Clues) bool
}

// Table has a row for each syntax.
var Table = [...]Row{
	{item.Microdata, &microdata.Needs, func() Reader { return new(microdata.Reader) }},
	{item.JSONLD, &jsonld.Needs, func() Reader { return new(jsonld.Reader) }},
	{item.Meta, &metatags.Needs, func() Reader { return new(metatags.Reader) }},
	{item.RDFa, &rdfa.Needs, func() Reader { return new(rdfa.Reader) }},
	{item.Microformats, &microformats.Needs, func() Reader { return new(microformats.Reader) }},
}
