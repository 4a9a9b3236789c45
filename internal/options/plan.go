package options

import (
	"errors"
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// A Plan is an extraction in the library's terms, for all but each page's own address and encoding.
type Plan struct {
	Reading itemgraph.Options
	Writing format.Options
}

// Plan checks the extraction's options against each other, and returns them as the library takes them.
func (v *Values) Plan() (Plan, error) {
	e := &v.Extraction
	if e.Strict && e.tidy() {
		return Plan{}, errors.New("strict cannot be used with tidy, fields or the snippet format")
	}
	fields, err := e.parseFields()
	if err != nil {
		return Plan{}, err
	}
	return Plan{
		Reading: itemgraph.Options{
			Syntax: e.syntax(), Types: e.Types, Tidy: e.tidy(), Strict: e.Strict, Loops: e.Loops, Limits: v.Limits,
		},
		Writing: format.Options{
			Mapping: e.Mapping, Registry: e.Registry.Parsed, Fields: fields, Indent: e.Indent, Limits: v.Limits,
		},
	}, nil
}

func (e *Extraction) parseFields() (fields []query.Field, err error) {
	types, err := query.ParseTypes(e.Types...)
	if err != nil {
		return nil, err
	}
	for i, path := range e.Fields {
		if slices.Contains(e.Fields[:i], path) {
			return nil, fmt.Errorf("the field %q is given twice", path)
		}
		if path == "page" || path == "record" || path == "date" {
			return nil, fmt.Errorf("rows have a column %q of their own; write <%[1]s> for the property", path)
		}
		field, err := query.ParseField(path)
		// Meta tags have names of their own, which are no slips for schema.org's.
		if err == nil && e.Syntax != item.Meta {
			err = field.Check(types...)
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// DefaultFormat returns the format for when neither an option nor a file's name gives one.
func (e *Extraction) DefaultFormat(manyPages bool) *format.Format {
	if manyPages || e.WantsRows() {
		return format.JSONL
	}
	return format.JSON
}

// ChooseFormat returns the format that was named, or else the default, if it can write what was asked for.
func (e *Extraction) ChooseFormat(manyPages bool) (*format.Format, error) {
	if e.Format == "" {
		return e.DefaultFormat(manyPages), nil
	}
	f, err := format.Named(e.Format)
	switch {
	case err != nil:
		return nil, err
	case manyPages && f.OnePage:
		return nil, format.ErrOnePage
	case e.WantsRows() && !f.Rows:
		return nil, fmt.Errorf("%s has no rows; fields needs json, jsonl, csv or parquet", f.Name)
	}
	return f, nil
}
