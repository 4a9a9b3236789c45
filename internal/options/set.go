package options

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/query"
)

// Set gives the option a value as a user writes it. A list grows with each call.
// The error does not name the option, since each caller spells names its own way.
func (o *Option) Set(v *Values, text string) error {
	isSeveralPaths := o.Value.Kind == Paths && strings.Contains(text, ",") && !isFile(text)
	if o.Value.Kind != List && !isSeveralPaths {
		return o.setOne(v, text)
	}
	for _, member := range splitList(text) {
		if err := o.setOne(v, member); err != nil {
			return err
		}
	}
	return nil
}

func isFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (o *Option) setOne(v *Values, text string) error {
	if o.Value.Kind.NamesFiles() && !slices.Contains(o.BuiltIn, text) {
		v.Files = append(v.Files, File{o.Name, text})
	}
	if len(o.Choices) == 0 || slices.Contains(o.Choices, text) {
		return o.Value.Set(v, text)
	}
	nearest := ourName(text)
	if !slices.Contains(o.Choices, nearest) {
		nearest = spelling.Nearest(text, slices.Values(o.Choices))
	}
	if nearest != "" {
		return fmt.Errorf("unknown value %.60q: did you mean %q? The choices are %s",
			text, nearest, strings.Join(o.Choices, ", "))
	}
	return fmt.Errorf("unknown value %.60q: use one of %s", text, strings.Join(o.Choices, ", "))
}

// ourName returns the choice that other extractors know by a name that is nothing like it, or "".
func ourName(theirs string) string {
	switch strings.ToLower(theirs) {
	case "opengraph", "open-graph", "og", "twitter", "dublincore", "dublin-core":
		return "meta"
	case "mf2":
		return "microformats"
	}
	return ""
}

// splitList cuts text at its commas, but for those in <angle brackets>, where a URL stands.
func splitList(text string) []string {
	return slices.DeleteFunc(query.SplitFields(text), func(member string) bool { return member == "" })
}

// SetJSON gives the option a value as encoding/json decodes it. A switch takes a boolean, a count, an amount or a
// duration (in seconds) takes a number, and a list takes an array of strings. All but a switch also take a string,
// as [Option.Set] does. Null leaves the option as it is.
func (o *Option) SetJSON(v *Values, value any) error {
	kind := o.Value.Kind
	switch value := value.(type) {
	case nil:
		return nil
	case bool:
		if kind == Switch {
			return o.setOne(v, strconv.FormatBool(value))
		}
	case string:
		if kind != Switch {
			return o.Set(v, value)
		}
	case json.Number:
		number, err := value.Float64()
		if err != nil {
			return err
		}
		return o.SetJSON(v, number)
	case float64:
		text := strconv.FormatFloat(value, 'f', -1, 64)
		switch kind {
		case Count, Amount:
			return o.setOne(v, text)
		case Duration:
			return o.setOne(v, text+"s")
		}
	case []any:
		if kind == List || kind == Paths || kind == Repeated {
			return o.setMembers(v, value)
		}
	}
	return o.wrongType()
}

func (o *Option) setMembers(v *Values, members []any) error {
	for _, member := range members {
		text, ok := member.(string)
		if !ok {
			return o.wrongType()
		}
		if err := o.setOne(v, strings.TrimSpace(text)); err != nil {
			return err
		}
	}
	return nil
}

func (o *Option) wrongType() error { return fmt.Errorf("the value must be %v", o.Value.Kind) }
