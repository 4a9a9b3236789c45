package itemgraph

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// isScalar reports whether [Unmarshal] makes a type from text.
func isScalar(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer && t.Elem().Kind() != reflect.Pointer {
		t = t.Elem()
	}
	kind := t.Kind()
	return kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Float64 ||
		t == reflect.TypeFor[url.URL]() || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// parseScalar reads a value of the property with this name as the target's type wants it.
func parseScalar(target reflect.Value, v *item.Value, property string) (err error) {
	trimmed := strings.TrimSpace(v.Text)
	switch pointer := target.Addr().Interface().(type) {
	case *time.Time:
		*pointer, err = lexical.ReadDate(trimmed).Time()
	case *time.Duration:
		*pointer, err = lexical.ReadDuration(trimmed).Length()
	case *url.URL:
		err = pointer.UnmarshalBinary([]byte(trimmed))
	case encoding.TextUnmarshaler:
		err = pointer.UnmarshalText([]byte(trimmed))
	default:
		err = parseBasic(target, v, property)
	}
	if err != nil {
		return fmt.Errorf("cannot read %.60q as %v: %w", v.Text, target.Type(), err)
	}
	return nil
}

func parseBasic(target reflect.Value, v *item.Value, property string) error {
	switch target.Kind() {
	case reflect.String:
		target.SetString(v.Text)
		return nil
	case reflect.Bool:
		return setBool(target, strings.TrimSpace(v.Text))
	}
	return setNumber(target, tidy.ReadNumber(v, property))
}

func setBool(target reflect.Value, text string) error {
	if name, ok := schemaorg.Cut(text); ok {
		text = name
	}
	truth, err := strconv.ParseBool(cmp.Or(lexical.ReadBoolean(text).Text, text))
	target.SetBool(truth)
	return errors.Unwrap(err) // strconv's own text repeats the input
}

func setNumber(target reflect.Value, number lexical.Reading) error {
	if _, err := number.Float(); err != nil {
		return err
	}
	text := number.Text
	if whole, fraction, _ := strings.Cut(text, "."); !target.CanFloat() && strings.Trim(fraction, "0") == "" {
		text = whole // "4.0" is a whole number
	}
	switch bits := target.Type().Bits(); {
	case target.CanInt():
		return setParsed(target.SetInt)(strconv.ParseInt(text, 10, bits))
	case target.CanUint():
		return setParsed(target.SetUint)(strconv.ParseUint(text, 10, bits))
	default:
		return setParsed(target.SetFloat)(strconv.ParseFloat(text, bits))
	}
}

// setParsed returns a function that takes the results of one of strconv's.
func setParsed[T any](set func(T)) func(T, error) error {
	return func(parsed T, err error) error {
		if err == nil {
			set(parsed)
		}
		return errors.Unwrap(err)
	}
}
