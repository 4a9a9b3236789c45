package itemgraph

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// ErrNoItem is [Unmarshal]'s error for a document with no item to put in a struct.
var ErrNoItem = errors.New("the page has no such item")

// ErrMissing is the cause of an [*UnmarshalError] for a required property that has no value.
var ErrMissing = errors.New("it is required, but has no value")

// An UnmarshalError says which value did not fit.
type UnmarshalError struct {
	Property string    // its path from the outermost item, such as "offers.price"
	Span     item.Span // of the value, or of the item that lacks it
	Err      error
}

// Error names the property and its position.
func (e *UnmarshalError) Error() string {
	if e.Span.Line == 0 {
		return fmt.Sprintf("property %s: %v", e.Property, e.Err)
	}
	return fmt.Sprintf("property %s at %v: %v", e.Property, e.Span, e.Err)
}

// Unwrap returns the cause.
func (e *UnmarshalError) Unwrap() error { return e.Err }

// Unmarshal stores a document's top-level items in the slice that target points
// to, or its first item in a struct. Use [Options.Types] to choose the items.
//
// A struct field takes the property that its itemprop tag names, or else the
// one with the field's own name. A tag is a [query.Field] path, or "-" to skip
// the field, and may add ",required" or ",html" (see [Options.InnerHTML]).
//
// A slice takes every value and any other field the first. A struct takes an
// item, or text as its name. Strings, bools, numbers, [time.Time],
// [time.Duration], [url.URL] and an [encoding.TextUnmarshaler] take a value's
// [query.Walker.Texts]. An [item.Value] or [*item.Item] takes it as it is. Where an
// item would contain itself, the inner field stays zero.
//
// Numbers, times and durations may be written as on real pages, such as
// "1.299,00 €" or "1 hour 30 mins", if they have exactly one reading.
//
// A value that does not fit costs only its own field: the rest is stored, and
// the error is an [*UnmarshalError] for the first.
func Unmarshal(doc *item.Document, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("cannot unmarshal into %T: it is not a pointer to something", target)
	}
	if doc == nil {
		doc = new(item.Document)
	}
	if len(doc.Items) == 0 && pointer.Elem().Kind() != reflect.Slice {
		return ErrNoItem
	}
	values := make([]item.Value, len(doc.Items))
	for i, it := range doc.Items {
		values[i] = item.Value{Kind: item.Nested, Item: it, Span: it.Span}
	}
	u := unmarshaler{walker: query.NewWalker(doc, limit.Set{})}
	u.store(pointer.Elem(), values)
	return cmp.Or(u.meter.Err(), u.walker.Err(), u.misfit)
}

// UnmarshalItem is [Unmarshal] for one item.
func UnmarshalItem(it *item.Item, target any) error {
	if it == nil {
		return Unmarshal(nil, target)
	}
	return Unmarshal(&item.Document{Items: []*item.Item{it}}, target)
}

type unmarshaler struct {
	walker *query.Walker
	meter  budget.Meter // it also holds any error that ends the work
	path   []*structField
	open   []openItem
	misfit error // the first
}

// wantsHTML reports whether the field being filled takes markup.
func (u *unmarshaler) wantsHTML() bool { return len(u.path) > 0 && u.path[len(u.path)-1].html }

type openItem struct {
	item   *item.Item
	target reflect.Type
}

func (u *unmarshaler) fail(span item.Span, err error) {
	if u.misfit == nil {
		names := make([]string, len(u.path))
		for i, f := range u.path {
			names[i] = f.field.String()
		}
		u.misfit = &UnmarshalError{strings.Join(names, "."), span, err}
	}
}

// store puts all the values in a slice, or the first in anything else.
func (u *unmarshaler) store(target reflect.Value, values []item.Value) {
	t := target.Type()
	many := t.Kind() == reflect.Slice && !isScalar(t)
	if many {
		t = t.Elem()
		target.SetZero()
	}
	if isScalar(t) && !u.wantsHTML() {
		values = u.walker.Texts(values)
	}
	for _, v := range values {
		// Shared items can make the result exponential in the page.
		if !u.meter.Spend(1, 0) || !u.meter.Check(limit.ItemDepth, len(u.open)) || u.walker.Err() != nil {
			return
		}
		if !many {
			u.storeOne(target, v)
			return
		}
		element := reflect.New(t).Elem()
		if u.storeOne(element, v) {
			target.Set(reflect.Append(target, element))
		}
	}
}

// property returns the last name in the path of the field that is being stored.
func (u *unmarshaler) property() string {
	if len(u.path) == 0 {
		return ""
	}
	path := strings.TrimSuffix(u.path[len(u.path)-1].field.String(), ">")
	return path[strings.LastIndexAny(path, ".|=</")+1:]
}

// storeOne reports whether it stored the value.
func (u *unmarshaler) storeOne(target reflect.Value, v item.Value) bool {
	switch t := target.Type(); {
	case t == reflect.TypeFor[item.Value]():
		target.Set(reflect.ValueOf(v))
	case t == reflect.TypeFor[*item.Item]():
		target.Set(reflect.ValueOf(v.Item))
		return v.Item != nil
	case t.Kind() == reflect.Pointer:
		pointer := reflect.New(t.Elem())
		if !u.storeOne(pointer.Elem(), v) {
			return false
		}
		target.Set(pointer)
	case isScalar(t):
		if u.wantsHTML() {
			v.Text = v.HTML()
		}
		if t.Kind() != reflect.String && strings.TrimSpace(v.Text) == "" {
			return false
		}
		if err := parseScalar(target, &v, u.property()); err != nil {
			u.fail(v.Span, err)
			return false
		}
	case t.Kind() == reflect.Struct:
		return u.storeStruct(target, v)
	default:
		u.meter.Stop(fmt.Errorf("cannot unmarshal into a %v", t))
	}
	return true
}

func (u *unmarshaler) storeStruct(target reflect.Value, v item.Value) bool {
	fields, err := fieldsOf(target.Type())
	if err != nil {
		u.meter.Stop(err)
		return false
	}
	opening := openItem{v.Item.Whole(), target.Type()}
	if slices.Contains(u.open, opening) {
		return false
	}
	u.open = append(u.open, opening)
	for i := range fields {
		f := &fields[i]
		u.path = append(u.path, f)
		if values := u.walker.Values(f.field, v); len(values) > 0 {
			u.store(target.FieldByIndex(f.index), values)
		} else if f.required {
			u.fail(v.Span, ErrMissing)
		}
		u.path = u.path[:len(u.path)-1]
	}
	u.open = u.open[:len(u.open)-1]
	return true
}
