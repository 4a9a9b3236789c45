package itemgraph

import (
	"errors"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

// Options say where a page is from and how to read it. The zero value reads
// microdata as its authors meant it, and prunes loops.
type Options struct {
	// Address is the page's absolute URL. Without one, relative URLs stay as
	// written, and RDF places the page at https://page.invalid/ followed by Name.
	Address string
	// Name is what else the page goes by, such as a path.
	Name string
	// Encoding is a label such as "windows-1251". It overrides what the page
	// declares, except by a byte order mark.
	Encoding string
	// XHTML says that the page was served or saved as XML, where any tag can close itself.
	XHTML bool
	// Truncated says that only the start of the page is given, as when a crawler stops at a size.
	// A value that its end cuts is then left out, since "12" may be the start of "1299".
	Truncated bool

	// Syntax is the set of syntaxes to read. Zero means [item.Microdata] for a
	// whole page, and [item.AllSyntaxes] with Types, Fields or Table.
	Syntax item.Syntax
	// Tidy makes items alike across sites and syntaxes: one spelling of schema.org,
	// clean text, typed numbers and dates, and no empty values. It excludes Strict.
	Tidy bool
	// Types, if any, makes the top-level items those of these types or their
	// subtypes, wherever they are in the page. See [query.ParseTypes] for the names.
	Types []string
	// Fields, if any, are those that rows will be made of. They imply Tidy, and may name the page's own tags.
	Fields []query.Field
	// Table, if set, is the kind of table that rows will be made for. It implies Tidy, and excludes Types.
	// The document is good for those rows alone, and any other kind refuses it.
	Table *table.Kind
	// Strict follows the letter of each standard, and so drops data that many pages mean to give.
	Strict bool
	// Loops says what to do where itemref makes items contain each other.
	Loops LoopPolicy
	// InnerHTML keeps the markup of each microdata value, for [item.Value.HTML].
	InnerHTML bool

	Limits limit.Set
}

// Syntaxes returns the syntaxes that the options read.
func (o Options) Syntaxes() item.Syntax {
	switch {
	case o.Syntax != 0:
		return o.Syntax
	case len(o.Types) > 0 || o.makesRows():
		return item.AllSyntaxes
	}
	return item.Microdata
}

func (o *Options) makesRows() bool { return len(o.Fields) > 0 || o.Table != nil }

func (o *Options) source() pipeline.Source {
	return pipeline.Source{
		Address:   o.Address,
		Name:      o.Name,
		Encoding:  o.Encoding,
		XHTML:     o.XHTML,
		Truncated: o.Truncated,
		Limits:    o.Limits,
	}
}

func (o *Options) request() (pipeline.Request, error) {
	reading := page.Reading{
		Strict:    o.Strict,
		Tidy:      o.Tidy || o.makesRows(),
		KeepLoops: o.Loops == Keep,
		InnerHTML: o.InnerHTML,
	}
	if reading.Strict && reading.Tidy {
		return pipeline.Request{}, errors.New("the strict and tidy readings exclude each other")
	}
	if o.Table != nil && len(o.Types) > 0 {
		return pipeline.Request{}, errors.New("a table has its own types, so it excludes any others")
	}
	types, err := query.ParseTypes(o.Types...)
	return pipeline.Request{Syntaxes: o.Syntaxes(), Reading: reading, Outline: o.needs(), Types: types}, err
}

// needs returns what the rows want of a page besides its items, or nil if there are to be no rows.
func (o *Options) needs() *paths.Needs {
	if o.Table != nil {
		return paths.NeedsOf(o.Table)
	}
	if len(o.Fields) == 0 {
		return nil
	}
	needs := new(paths.Needs)
	for _, field := range o.Fields {
		needs.Add(paths.Field(field).Paths()...)
	}
	return needs
}
