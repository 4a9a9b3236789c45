package itemgraph

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/query"
)

// A structField is a field that [Unmarshal] fills, with its tag read.
type structField struct {
	index          []int
	field          query.Field
	required, html bool
}

var structFields sync.Map // of reflect.Type to []structField

func fieldsOf(t reflect.Type) ([]structField, error) {
	if known, ok := structFields.Load(t); ok {
		return known.([]structField), nil
	}
	var fields []structField
	for f := range t.Fields() {
		own, err := readField(f)
		if err != nil {
			return nil, fmt.Errorf("%v.%s: %w", t, f.Name, err)
		}
		fields = append(fields, own...)
	}
	structFields.Store(t, fields)
	return fields, nil
}

// readField returns what one field of a struct stands for: itself, nothing, or the fields of a struct that it embeds.
func readField(f reflect.StructField) ([]structField, error) {
	parts := query.SplitFields(f.Tag.Get("itemprop"))
	path := parts[0]
	if f.Anonymous && f.Type.Kind() == reflect.Struct && path == "" && !isScalar(f.Type) {
		return embeddedFields(f)
	}
	if !f.IsExported() || path == "-" {
		return nil, nil
	}
	field, err := query.ParseField(cmp.Or(path, defaultPath(f.Name)))
	if err != nil {
		return nil, err
	}
	own := structField{index: f.Index, field: field}
	for _, option := range parts[1:] {
		switch option {
		case "required":
			own.required = true
		case "html":
			own.html = true
		default:
			return nil, fmt.Errorf("unknown option %q in its itemprop tag: use required or html", option)
		}
	}
	return []structField{own}, nil
}

func embeddedFields(f reflect.StructField) ([]structField, error) {
	shared, err := fieldsOf(f.Type)
	fields := slices.Clone(shared)
	for i := range fields {
		fields[i].index = slices.Concat(f.Index, fields[i].index)
	}
	return fields, err
}

// defaultPath spells a Go name as a property: PrepTime is prepTime, and URL is url.
func defaultPath(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	_, first := utf8.DecodeRuneInString(name)
	return strings.ToLower(name[:first]) + name[first:]
}
