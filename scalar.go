package itemgraph

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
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

func parseScalar(target reflect.Value, text string) (err error) {
	trimmed := strings.TrimSpace(text)
	switch pointer := target.Addr().Interface().(type) {
	case *time.Time:
		*pointer, err = parseTime(trimmed)
	case *time.Duration:
		*pointer, err = parseDuration(trimmed)
	case *url.URL:
		err = pointer.UnmarshalBinary([]byte(trimmed))
	case encoding.TextUnmarshaler:
		err = pointer.UnmarshalText([]byte(trimmed))
	default:
		if target.Kind() == reflect.String {
			target.SetString(text)
		} else {
			err = parseBasic(target, trimmed)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot read %.60q as %v: %w", text, target.Type(), err)
	}
	return nil
}

func parseBasic(target reflect.Value, text string) error {
	if target.Kind() == reflect.Bool {
		if name, ok := schemaorg.Cut(text); ok {
			text = name
		}
		truth, err := strconv.ParseBool(text)
		target.SetBool(truth)
		return errors.Unwrap(err)
	}
	if lexical.Number(text) == "" {
		return errors.New("it is not a plain number")
	}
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
		return errors.Unwrap(err) // strconv's own text repeats the input
	}
}

var timeLayouts = map[string]string{
	lexical.DateTime: "2006-01-02T15:04:05", lexical.Date: time.DateOnly, lexical.Time: time.TimeOnly,
	lexical.YearMonth: "2006-01", lexical.Year: "2006",
}

// parseTime reads ISO 8601. A time with no zone is taken to be in UTC.
func parseTime(text string) (time.Time, error) {
	datatype, form := lexical.ISO8601(text)
	if layout, ok := timeLayouts[datatype]; ok {
		for _, zone := range []string{"Z07:00", ""} {
			if t, err := time.Parse(layout+zone, form); err == nil {
				return t, nil
			}
		}
	}
	return time.Time{}, errors.New("it is not an ISO 8601 date or time")
}

// parseDuration reads ISO 8601, with days of 24 hours.
func parseDuration(text string) (time.Duration, error) {
	datatype, form := lexical.ISO8601(text)
	if datatype != lexical.Duration {
		return 0, errors.New("it is not an ISO 8601 duration, such as PT1H30M")
	}
	sign, amounts, _ := strings.Cut(form, "P")
	total, units := 0.0, map[byte]time.Duration{'D': 24 * time.Hour}
	for amounts != "" {
		if amounts[0] == 'T' {
			amounts, units = amounts[1:], map[byte]time.Duration{'H': time.Hour, 'M': time.Minute, 'S': time.Second}
		}
		end := strings.IndexAny(amounts, "YMDHS")
		amount, _ := strconv.ParseFloat(amounts[:end], 64)
		if amount != 0 && units[amounts[end]] == 0 {
			return 0, errors.New("years and months have no fixed length")
		}
		total, amounts = total+amount*float64(units[amounts[end]]), amounts[end+1:]
	}
	if !(total < math.MaxInt64) {
		return 0, strconv.ErrRange
	}
	if sign == "-" {
		total = -total
	}
	return time.Duration(math.Round(total)), nil
}
