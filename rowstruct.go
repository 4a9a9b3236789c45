package itemgraph

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// UnmarshalRow stores a row of a table in the struct that target points to. A nil row gives [ErrNoItem].
//
// A field takes the column that its table tag names, or else the one with its own name in snake case: SalaryMin
// takes salary_min. The tag "-" skips the field, and ",required" makes a null an error. Otherwise a null, or a column
// that the row lacks, leaves a field zero. So use a pointer where null must differ from 0 or false.
//
// Fields may have the types that [Unmarshal] reads from text, pointers to and slices of those, or any. A slice takes
// all of a list, and any other field its first value. A [time.Time] with no offset is in UTC.
// A [time.Duration] also takes a column of minutes, such as total_minutes.
//
// A cell that does not fit costs only its own field: the rest is stored, and the error is an [*UnmarshalError]
// for the first.
func UnmarshalRow(row table.Row, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("cannot unmarshal a row into %T: it is not a pointer to a struct", target)
	}
	fields, err := rowFieldsOf(pointer.Elem().Type())
	if err != nil {
		return err
	}
	if row == nil {
		return ErrNoItem
	}
	var misfit error
	for _, f := range fields {
		err := f.store(pointer.Elem().FieldByIndex(f.index), row[f.column])
		if err != nil && misfit == nil {
			misfit = &UnmarshalError{Property: f.column, Err: err}
		}
	}
	return misfit
}

// A rowField is a field that [UnmarshalRow] fills, with its tag read.
type rowField struct {
	index    []int
	column   string
	required bool
}

var rowFields sync.Map // of reflect.Type to []rowField

func rowFieldsOf(t reflect.Type) ([]rowField, error) {
	if known, ok := rowFields.Load(t); ok {
		return known.([]rowField), nil
	}
	var fields []rowField
	for f := range t.Fields() {
		own, err := readRowField(f)
		if err != nil {
			return nil, fmt.Errorf("%v.%s: %w", t, f.Name, err)
		}
		fields = append(fields, own...)
	}
	rowFields.Store(t, fields)
	return fields, nil
}

// readRowField returns what one field stands for: itself, nothing, or the fields of a struct that it embeds.
func readRowField(f reflect.StructField) (fields []rowField, _ error) {
	column, option, _ := strings.Cut(f.Tag.Get("table"), ",")
	switch {
	case f.Anonymous && f.Type.Kind() == reflect.Struct && column == "" && !isScalar(f.Type):
		embedded, err := rowFieldsOf(f.Type)
		for _, inner := range embedded {
			inner.index = append([]int{f.Index[0]}, inner.index...)
			fields = append(fields, inner)
		}
		return fields, err
	case !f.IsExported() || column == "-":
		return nil, nil
	case option != "" && option != "required":
		return nil, fmt.Errorf("unknown option %q in its table tag: use required", option)
	case !takesCell(f.Type):
		return nil, fmt.Errorf("cannot unmarshal a cell into a %v", f.Type)
	}
	return []rowField{{index: f.Index, column: cmp.Or(column, snakeCase(f.Name)), required: option != ""}}, nil
}

func takesCell(t reflect.Type) bool {
	return isScalar(t) || t == reflect.TypeFor[any]() || t.Kind() == reflect.Slice && isScalar(t.Elem())
}

// snakeCase spells a Go name as a column: TotalMinutes is total_minutes, and ImageURL is image_url.
func snakeCase(name string) string {
	letters := []rune(name)
	var column []rune
	for i, letter := range letters {
		followsWord := i > 0 && !unicode.IsUpper(letters[i-1]) && letters[i-1] != '_'
		followsCapitals := i > 0 && unicode.IsUpper(letters[i-1]) && i+2 < len(letters) && unicode.IsLower(letters[i+1])
		if unicode.IsUpper(letter) && (followsWord || followsCapitals) {
			column = append(column, '_')
		}
		column = append(column, unicode.ToLower(letter))
	}
	return string(column)
}

func (f rowField) store(target reflect.Value, cell any) error {
	target.SetZero()
	switch t := target.Type(); {
	case cell == nil && f.required:
		return ErrMissing
	case cell == nil:
		return nil
	case t.Kind() == reflect.Interface:
		target.Set(reflect.ValueOf(cell))
		return nil
	}
	texts := textsOf(cell)
	if isScalar(target.Type()) {
		if len(texts) == 0 {
			return nil
		}
		return f.storeText(target, texts[0])
	}
	var misfit error
	for _, text := range texts {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := f.storeText(element, text); err != nil {
			misfit = cmp.Or(misfit, err)
		} else {
			target.Set(reflect.Append(target, element))
		}
	}
	return misfit
}

func textsOf(cell any) []string {
	switch cell := cell.(type) {
	case []string:
		return cell
	case float64:
		return []string{strconv.FormatFloat(cell, 'f', -1, 64)}
	}
	return []string{fmt.Sprint(cell)}
}

// storeText leaves the target as it is if the text does not fit.
func (f rowField) storeText(target reflect.Value, text string) error {
	t := target.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[time.Duration]() && strings.HasSuffix(f.column, "minutes") {
		text = "PT" + text + "M"
	}
	parsed := reflect.New(t)
	if err := parseScalar(parsed.Elem(), &item.Value{Text: text}, f.column); err != nil {
		return err
	}
	if target.Kind() != reflect.Pointer {
		parsed = parsed.Elem()
	}
	target.Set(parsed)
	return nil
}
