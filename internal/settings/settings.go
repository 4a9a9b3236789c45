// Package settings defines the options that the command takes as flags and the
// service as query parameters. The struct tags are kong's.
package settings

import (
	"fmt"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/decode"
	"github.com/itemgraph/itemgraph/internal/weburl"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

// Page says where a page is from.
type Page struct {
	Base     string `placeholder:"URL" help:"The page's address; for a folder, the address of its root."`
	Encoding string `placeholder:"NAME" help:"The page's encoding, such as windows-1251. Overrides what it declares."`
}

// Check returns an error for a value that no page could be read with.
func (p *Page) Check() error {
	if _, ok := weburl.NewBase(p.Base); !ok && p.Base != "" {
		return fmt.Errorf("base: %q is not an absolute URL, such as https://example.org/page", p.Base)
	}
	if p.Encoding != "" && !decode.Known(p.Encoding) {
		return fmt.Errorf("encoding: %q is not an encoding that browsers know, such as utf-8 or windows-1252", p.Encoding)
	}
	return nil
}

// Extraction says what to read from a page and how to write it.
type Extraction struct {
	Format  string               `short:"f" placeholder:"NAME" help:"json (the default for one page), jsonl (for many), ntriples, nquads, turtle, jsonld, rdfxml, tree, dot, csv, parquet, vcard or ical."`
	Strict  bool                 `help:"Follow the letter of the HTML standard, not what authors meant."`
	Loops   itemgraph.LoopPolicy `placeholder:"prune" help:"What to do with itemref loops: prune, keep or reject."`
	Mapping rdf.Mapping          `placeholder:"w3c" help:"The RDF mapping: w3c, or ordered to keep the order of items and values."`
}

// Options returns the library's options for all but the page's own address and encoding.
func (e *Extraction) Options(limits limit.Set) (itemgraph.Options, format.Options, error) {
	return itemgraph.Options{Strict: e.Strict, Loops: e.Loops, Limits: limits}, format.Options{Mapping: e.Mapping, Limits: limits}, nil
}
