package settings

import (
	"encoding"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/item"
)

// An Option is one field of a settings struct.
type Option struct {
	Name  string // as a flag, without its dashes
	Help  string
	Value reflect.Value

	split bool // commas part its values
}

// Options yields the options of pointers to settings structs.
func Options(structs ...any) iter.Seq[Option] {
	return func(yield func(Option) bool) {
		for _, pointer := range structs {
			for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
				if !yield(Option{flagName(field.Name), field.Tag.Get("help"), value, field.Tag.Get("sep") != "none"}) {
					return
				}
			}
		}
	}
}

func flagName(field string) string {
	var name strings.Builder
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}

// FromQuery sets options from the query parameters that have their names. Any other parameter is an error.
func FromQuery(query url.Values, structs ...any) error {
	var names []string
	for option := range Options(structs...) {
		names = append(names, option.Name)
		for _, text := range query[option.Name] {
			if err := option.set(text); err != nil {
				return fmt.Errorf("%s: %w", option.Name, err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown parameter %.60q%s", name, spelling.Hint(spelling.Nearest(name, slices.Values(names))))
		}
	}
	return nil
}

func (o Option) set(text string) (err error) {
	switch target := o.Value.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(text))
	case *string:
		*target = text
	case *bool:
		if *target, err = strconv.ParseBool(text); text == "" {
			*target, err = true, nil
		} else if err != nil {
			err = fmt.Errorf("%.60q is neither true nor false", text)
		}
	case *[]string:
		if o.split {
			*target = append(*target, strings.Split(text, ",")...)
		} else {
			*target = append(*target, text)
		}
	}
	return err
}

// NonDefault returns the settings that can change a result and differ from their defaults, by name.
func NonDefault(e *Extraction, l *Limits) map[string]string {
	extraction, limits := *e, *l
	extraction.Tidy = e.Tidy || len(e.Fields) > 0
	if e.Syntax == item.Microdata {
		extraction.Syntax = 0
	}
	limits.clearDefaults()
	values := map[string]string{}
	for option := range Options(&extraction, &limits) {
		if list, ok := option.Value.Interface().([]string); ok && len(list) > 0 {
			values[option.Name] = strings.Join(trimmed(list), ",")
		} else if !ok && !option.Value.IsZero() {
			values[option.Name] = fmt.Sprint(option.Value.Interface())
		}
	}
	return values
}
