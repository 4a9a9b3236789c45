// Package format writes documents: as JSON, as RDF, as tables, and for people to read.
//
// A page is written whole or not at all, and the same input always gives the same bytes.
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
)

// A Format is a way of writing documents.
type Format struct {
	Name      string
	Extension string // with its dot
	MediaType string
	RDF       bool // it writes triples, so [Options.Mapping] applies
	Rows      bool // it can write [Options.Fields]
	Binary    bool // it is not text
	OnePage   bool // a file holds one page only

	encode func(*encoder)
	open   func(io.Writer, *Options) container // nil if pages are simply concatenated
}

// The formats.
var (
	JSON     = &Format{Name: "json", Extension: ".json", MediaType: "application/json", OnePage: true, Rows: true, encode: (*encoder).json}
	JSONL    = &Format{Name: "jsonl", Extension: ".jsonl", MediaType: "application/jsonl", Rows: true, encode: (*encoder).jsonLine}
	NTriples = &Format{Name: "ntriples", Extension: ".nt", MediaType: "application/n-triples", RDF: true, encode: (*encoder).nTriples}
	NQuads   = &Format{Name: "nquads", Extension: ".nq", MediaType: "application/n-quads", RDF: true, encode: (*encoder).nQuads}
	Turtle   = &Format{Name: "turtle", Extension: ".ttl", MediaType: "text/turtle", RDF: true, encode: (*encoder).turtle, open: framed("", "\n", "")}
	JSONLD   = &Format{Name: "jsonld", Extension: ".jsonld", MediaType: "application/ld+json", RDF: true, encode: (*encoder).jsonLD, open: framed("[", ",", "\n]\n")}
	RDFXML   = &Format{Name: "rdfxml", Extension: ".rdf", MediaType: "application/rdf+xml", RDF: true, encode: (*encoder).rdfXML, open: framed(rdfXMLHeader, "", rdfXMLFooter)}
	Tree     = &Format{Name: "tree", Extension: ".txt", MediaType: "text/plain", encode: (*encoder).tree, open: framed("", "\n", "")}
	DOT      = &Format{Name: "dot", Extension: ".dot", MediaType: "text/vnd.graphviz", encode: (*encoder).dot, open: framed(dotHeader, "", dotFooter)}
	CSV      = &Format{Name: "csv", Extension: ".csv", MediaType: "text/csv", Rows: true, encode: (*encoder).csv, open: openCSV}
	Parquet  = &Format{Name: "parquet", Extension: ".parquet", MediaType: "application/vnd.apache.parquet", Rows: true, Binary: true, encode: (*encoder).parquet, open: openParquet}
	VCard    = &Format{Name: "vcard", Extension: ".vcf", MediaType: "text/vcard", encode: (*encoder).vCard}
	ICal     = &Format{Name: "ical", Extension: ".ics", MediaType: "text/calendar", encode: (*encoder).iCalendar, open: openCalendar}
)

// All returns every format.
func All() []*Format {
	return []*Format{JSON, JSONL, NTriples, NQuads, Turtle, JSONLD, RDFXML, Tree, DOT, CSV, Parquet, VCard, ICal}
}

// Named returns the format with a name. Its error lists the names.
func Named(name string) (*Format, error) {
	var names []string
	for _, f := range All() {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(names, ", "))
}

// ForExtension returns the format whose files end in an extension such as ".ttl", or nil.
func ForExtension(extension string) *Format {
	all := All()
	if i := slices.IndexFunc(all, func(f *Format) bool { return strings.EqualFold(f.Extension, extension) }); i >= 0 {
		return all[i]
	}
	return nil
}

// Options adjust the output. The zero value is ready to use.
type Options struct {
	Mapping  rdf.Mapping
	Registry *rdf.Registry
	// Fields makes a row of each top-level item, in the formats that have [Format.Rows].
	// The fields must differ from each other and from "page".
	Fields []query.Field
	Indent bool // spread json and jsonld over several lines
	Color  bool // colour tree with terminal escapes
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
