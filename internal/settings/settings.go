// Package settings defines the options that the command takes as flags and the
// service as query parameters. The struct tags are kong's.
package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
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
	Syntax  item.Syntax          `placeholder:"microdata" help:"What to read: microdata, jsonld, meta, a comma-separated list, or all."`
	Type    []string             `placeholder:"NAME" help:"Only items of these types or their subtypes, at any depth."`
	Fields  []string             `placeholder:"a,b.c" help:"One row for each item, with these properties. Implies tidy."`
	Tidy    bool                 `help:"Make items alike across sites: one schema.org, clean text, typed numbers and dates."`
	Strict  bool                 `help:"Follow the letter of the HTML standard, not what authors meant."`
	Loops   itemgraph.LoopPolicy `placeholder:"prune" help:"What to do with itemref loops: prune, keep or reject."`
	Mapping rdf.Mapping          `placeholder:"w3c" help:"The RDF mapping: w3c, or ordered to keep the order of items and values."`
	Indent  bool                 `help:"Spread json and jsonld over several lines, as on a terminal."`
}

// Options returns the library's options for all but the page's own address and encoding.
func (e *Extraction) Options(limits limit.Set) (reading itemgraph.Options, writing format.Options, err error) {
	reading = itemgraph.Options{
		Syntax: e.Syntax, Types: trimmed(e.Type), Tidy: e.Tidy || len(e.Fields) > 0, Strict: e.Strict, Loops: e.Loops, Limits: limits,
	}
	writing = format.Options{Mapping: e.Mapping, Indent: e.Indent, Limits: limits}
	if reading.Strict && reading.Tidy {
		return reading, writing, errors.New("strict cannot be used with tidy or fields")
	}
	types, err := query.ParseTypes(reading.Types...)
	if err == nil {
		// Meta tags have names of their own, which are no slips for schema.org's.
		writing.Fields, err = parseFields(trimmed(e.Fields), types, e.Syntax != item.Meta)
	}
	return reading, writing, err
}

func trimmed(names []string) (list []string) {
	for _, name := range names {
		list = append(list, strings.TrimSpace(name))
	}
	return list
}

func parseFields(paths []string, types []query.Type, spellCheck bool) (fields []query.Field, err error) {
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, fmt.Errorf("the field %q is given twice", path)
		} else if path == "page" || path == "record" || path == "date" {
			return nil, fmt.Errorf("rows have a column %q of their own; write <%[1]s> for the property", path)
		}
		field, err := query.ParseField(path)
		if err == nil && spellCheck {
			err = field.Check(types...)
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// ChooseFormat returns the format that was named, or else the fallback, if it can write what was asked for.
func (e *Extraction) ChooseFormat(fallback *format.Format, manyPages bool) (f *format.Format, err error) {
	if f = fallback; e.Format != "" {
		f, err = format.Named(e.Format)
	}
	switch {
	case err != nil:
		return nil, err
	case manyPages && f.OnePage:
		return nil, format.ErrOnePage
	case len(e.Fields) > 0 && !f.Rows:
		return nil, fmt.Errorf("%s has no rows; fields needs json, jsonl, csv or parquet", f.Name)
	}
	return f, nil
}
