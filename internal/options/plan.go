package options

import (
	"errors"
	"fmt"
	"io"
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
	if err := e.checkTogether(); err != nil {
		return Plan{}, err
	}
	fields, err := e.parseFields()
	if err != nil {
		return Plan{}, err
	}
	reading := e.Reading
	reading.Syntax = e.syntax()
	reading.Tidy = e.tidy()
	reading.Fields = fields
	reading.Table = e.Table.Kind
	reading.Limits = v.Limits

	writing := e.Writing
	writing.Registry = e.Registry.Parsed
	writing.Input = len(fields) < len(e.Fields)
	writing.Fields = fields
	writing.Table = e.Table.Kind
	writing.Limits = v.Limits
	return Plan{reading, writing}, nil
}

func (e *Extraction) checkTogether() error {
	switch isTable := e.Table.Kind != nil; {
	case e.Reading.Strict && e.tidy():
		return errors.New("strict cannot be used with tidy, fields, table or the snippet format")
	case isTable && len(e.Reading.Types)+len(e.Fields) > 0:
		return errors.New(`a table has its own types and fields; to change them, give it a file with extends = "product"`)
	case e.Writing.Each && !isTable:
		return errors.New("each needs a table, such as product")
	case e.Writing.Explain && !isTable:
		return errors.New("explain needs a table, such as auto")
	}
	return nil
}

func (e *Extraction) parseFields() (fields []query.Field, err error) {
	types, err := query.ParseTypes(e.Reading.Types...)
	if err != nil {
		return nil, err
	}
	for _, text := range e.Fields {
		if text == "input" && slices.ContainsFunc(e.Fields, func(other string) bool { return other != text }) {
			continue // it asks for the writer's own column
		}
		field, err := query.ParseField(text)
		if err != nil {
			return nil, err
		}
		if err := checkColumnName(field, fields); err != nil {
			return nil, err
		}
		// Meta tags have names of their own, which are no slips for schema.org's.
		if err := field.Check(types...); err != nil && e.Reading.Syntax != item.Meta {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func checkColumnName(field query.Field, earlier []query.Field) error {
	name := field.Name()
	if slices.ContainsFunc(earlier, func(other query.Field) bool { return other.Name() == name }) {
		return fmt.Errorf("the field %q is given twice", name)
	}
	if slices.Contains([]string{"page", "input", "record", "date"}, name) {
		return fmt.Errorf("rows have a column %q of their own; write <%[1]s> for the property, or rename it", name)
	}
	return nil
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
		return nil, fmt.Errorf("%s has no rows; use json, jsonl, csv, parquet or table", f.Name)
	case e.Writing.Explain:
		return f, f.NewWriter(io.Discard, format.Options{Table: e.Table.Kind, Explain: true}).Close()
	}
	return f, nil
}
