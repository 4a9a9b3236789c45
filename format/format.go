// Package format writes documents: as JSON, as RDF, as rows, and for people to read.
//
// A page is one document's part of a file. It is written whole or not at all, and the same input
// always gives the same bytes. A document that was built by hand gives valid output or an error.
//
// Rows come in three shapes. Table rows have a typed cell for each column of an [Options.Table].
// Field rows, one for each top-level item, have a list of strings for each of the [Options.Fields].
// With neither, a format that has only rows writes value rows, one for each value of each item.
//
// Parquet is in a package of its own, format/parquet, so that only its users link it.
package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/rdf"
	"github.com/itemgraph/itemgraph/table"
)

// A Format is a way of writing documents.
type Format struct {
	Name      string
	Extension string // with its dot
	MediaType string
	RDF       bool // it writes triples, so [Options.Mapping] applies
	Rows      bool // it can write [Options.Fields] and an [Options.Table]
	Binary    bool // it is not text
	OnePage   bool // a file holds one page only
	Tidy      bool // it is meant for documents that were extracted with Tidy

	encode func(*encoder)
	open   func(io.Writer, *Options) container // nil if pages are simply concatenated
}

// The formats.
var (
	JSON = &Format{
		Name: "json", Extension: ".json", MediaType: "application/json", Rows: true, OnePage: true,
		encode: (*encoder).json,
	}
	JSONL = &Format{
		Name: "jsonl", Extension: ".jsonl", MediaType: "application/jsonl", Rows: true,
		encode: (*encoder).jsonLine,
	}
	NTriples = &Format{
		Name: "ntriples", Extension: ".nt", MediaType: "application/n-triples", RDF: true,
		encode: (*encoder).nTriples,
	}
	NQuads = &Format{
		Name: "nquads", Extension: ".nq", MediaType: "application/n-quads", RDF: true,
		encode: (*encoder).nQuads,
	}
	Turtle = &Format{
		Name: "turtle", Extension: ".ttl", MediaType: "text/turtle", RDF: true,
		encode: (*encoder).turtle, open: openTurtle,
	}
	JSONLD = &Format{
		Name: "jsonld", Extension: ".jsonld", MediaType: "application/ld+json", RDF: true,
		encode: (*encoder).jsonLD, open: framed("[", ",", "\n]\n"),
	}
	RDFXML = &Format{
		Name: "rdfxml", Extension: ".rdf", MediaType: "application/rdf+xml", RDF: true,
		encode: (*encoder).rdfXML, open: framed(rdfXMLHeader, "", rdfXMLFooter),
	}
	Tree = &Format{
		Name: "tree", Extension: ".txt", MediaType: "text/plain",
		encode: (*encoder).tree, open: framed("", "\n", ""),
	}
	// Snippet is text to paste. As text/html, it would be what every browser asks the service for.
	Snippet = &Format{
		Name: "snippet", Extension: ".snippet", MediaType: "text/plain", Tidy: true,
		encode: (*encoder).snippet, open: openSnippets,
	}
	DOT = &Format{
		Name: "dot", Extension: ".dot", MediaType: "text/vnd.graphviz",
		encode: (*encoder).dot, open: framed(dotHeader, "", dotFooter),
	}
	Table = &Format{
		Name: "table", Extension: ".txt", MediaType: "text/plain", Rows: true,
		encode: (*encoder).packRows, open: unpacking(openAligned),
	}
	CSV = &Format{
		Name: "csv", Extension: ".csv", MediaType: "text/csv", Rows: true,
		encode: (*encoder).csv, open: openCSV,
	}
	VCard = &Format{
		Name: "vcard", Extension: ".vcf", MediaType: "text/vcard",
		encode: (*encoder).vCard,
	}
	ICal = &Format{
		Name: "ical", Extension: ".ics", MediaType: "text/calendar",
		encode: (*encoder).iCalendar, open: openCalendar,
	}
)

// all is the one table of formats, which every interface reads. It changes only while packages are initialised.
var all = []*Format{
	JSON, JSONL, NTriples, NQuads, Turtle, JSONLD, RDFXML, Tree, Snippet, DOT, Table, CSV, VCard, ICal,
}

// Register adds a format that has only rows, and returns it. It is for the initialisation of that format's package.
// Open starts a file with these columns, and is told whether their cells can be null.
func Register(f Format, open func(w io.Writer, columns []table.Column, nullable bool) RowWriter) *Format {
	f.Rows = true
	f.encode = (*encoder).packRows
	f.open = unpacking(func(w io.Writer, options *Options) RowWriter {
		return open(w, options.columns(), options.Table != nil)
	})
	all = append(all, &f)
	return &f
}

// All returns every format: those of this package, then those that were registered.
func All() []*Format { return slices.Clone(all) }

// Named returns the format with a name. Its error lists the names.
func Named(name string) (*Format, error) {
	var names []string
	for _, f := range all {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(names, ", "))
}

// ForExtension returns the first format whose files end in an extension such as ".ttl", or nil.
func ForExtension(extension string) *Format {
	for _, f := range all {
		if strings.EqualFold(f.Extension, extension) {
			return f
		}
	}
	return nil
}

// Options adjust the output. The zero value is ready to use.
type Options struct {
	Mapping  rdf.Mapping
	Registry *rdf.Registry

	// Fields makes a row of each top-level item, in the formats that have [Format.Rows].
	// Their names must differ from each other and from "page".
	Fields []query.Field
	// Input gives rows a column "input" after "page", to join them to a list of inputs.
	Input bool
	// Date gives rows a column "date" after those: a document's Record.Date, or else its Fetched.
	Date bool
	// ListColumns name each document's ListCells, which come next. A name that is taken gets "input_" before it.
	ListColumns []string
	// Table makes a typed row of the thing that each page is about, in place of Fields. Documents must
	// have been extracted for it. A page with no such thing gives a row of nulls, unless it is from an archive.
	Table *table.Kind
	// Each gives Table a row for every thing, and none for a page that has none.
	Each bool
	// Explain adds the reasons to the rows of Table, in json, jsonl and table. Every page then has a row.
	Explain bool

	Indent bool // spread json and jsonld over several lines
	Color  bool // colour tree and table with terminal escapes
	Width  int  // the columns of the terminal that table must fit, or 0 for as many as it needs
	Limits limit.Set
}

// Write writes a whole file that holds one document.
func (f *Format) Write(w io.Writer, doc *item.Document, options Options) error {
	writer := f.NewWriter(w, options)
	if err := writer.Write(doc); err != nil {
		return err
	}
	return writer.Close()
}
