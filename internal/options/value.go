package options

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// A Value ties an option to its place in [Values]. The functions of this file make the usual ones.
type Value struct {
	Kind Kind
	// Set stores one value, or adds one member to a list.
	Set func(v *Values, text string) error
	// Get returns the value in force, in the spelling that a batch stores. Only a recorded option needs it.
	Get func(v *Values) string
}

// A Kind says what an option takes.
type Kind uint8

// The kinds.
const (
	Text     Kind = iota
	Path          // text that names a file or a folder
	Switch        // nothing, true or false
	Count         // a whole number, from 0
	Amount        // a whole number above 0, with a unit such as k, MB or MiB if wanted
	Duration      // such as 30s or 2m
	List          // members parted by commas; the option may be repeated
	Paths         // a list of files, or of names that are built in
	Repeated      // one member each time that the option is given
)

// String says what a value of the kind is, for a message.
func (k Kind) String() string {
	return [...]string{
		Text:     "a string",
		Path:     "a path",
		Switch:   "true or false",
		Count:    "a whole number",
		Amount:   "an amount, such as 5000 or 128MiB",
		Duration: "a duration, such as 30s or 2m",
		List:     "a list of strings",
		Paths:    "a name or a path, or a list of them",
		Repeated: "a list of strings",
	}[k]
}

// NamesFiles reports whether a value of the kind may be a path.
func (k Kind) NamesFiles() bool { return k == Path || k == Paths }

// parsed makes a value of a kind from the two functions that read and write it.
func parsed[T any](kind Kind, field func(*Values) *T, parse func(string) (T, error), write func(T) string) Value {
	set := func(v *Values, text string) (err error) {
		*field(v), err = parse(text)
		return err
	}
	return Value{Kind: kind, Set: set, Get: func(v *Values) string { return write(*field(v)) }}
}

func notOfKind(text string, kind Kind) error { return fmt.Errorf("%.60q is not %v", text, kind) }

func textValue(field func(*Values) *string) Value {
	return checkedValue(field, func(string) error { return nil })
}

func checkedValue(field func(*Values) *string, check func(string) error) Value {
	parse := func(text string) (string, error) { return text, check(text) }
	return parsed(Text, field, parse, func(text string) string { return text })
}

func pathValue(field func(*Values) *string) Value {
	value := textValue(field)
	value.Kind = Path
	return value
}

func switchValue(field func(*Values) *bool) Value {
	parse := func(text string) (bool, error) {
		on, err := strconv.ParseBool(text)
		if err != nil && text != "" {
			return false, notOfKind(text, Switch)
		}
		return on || text == "", nil // as in ?tidy
	}
	return parsed(Switch, field, parse, strconv.FormatBool)
}

func countValue(field func(*Values) *int) Value {
	parse := func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return 0, notOfKind(text, Count)
		}
		return n, nil
	}
	return parsed(Count, field, parse, strconv.Itoa)
}

func amountValue(field func(*Values) *int) Value {
	parse := func(text string) (int, error) {
		n, err := humanize.ParseBytes(text)
		if err != nil {
			return 0, notOfKind(text, Amount)
		}
		if n == 0 {
			return 0, errors.New("a limit must be above 0")
		}
		return int(min(n, math.MaxInt)), nil
	}
	return parsed(Amount, field, parse, strconv.Itoa)
}

// sizeText writes a round number of bytes as a user would.
func sizeText(bytes int) string { return strings.ReplaceAll(humanize.IBytes(uint64(bytes)), " ", "") }

func durationValue(field func(*Values) *time.Duration) Value {
	parse := func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			return 0, notOfKind(text, Duration)
		}
		return d, nil
	}
	return parsed(Duration, field, parse, time.Duration.String)
}

// listValue makes a value of the kind List or Repeated.
func listValue(kind Kind, field func(*Values) *[]string) Value {
	set := func(v *Values, text string) error {
		*field(v) = append(*field(v), text)
		return nil
	}
	return Value{Kind: kind, Set: set, Get: func(v *Values) string { return strings.Join(*field(v), ",") }}
}

// An enumeration is a pointer to one of the library's named constants.
type enumeration interface {
	encoding.TextUnmarshaler
	fmt.Stringer
}

func enumValue(field func(*Values) enumeration) Value {
	return Value{
		Set: func(v *Values, text string) error { return field(v).UnmarshalText([]byte(text)) },
		Get: func(v *Values) string { return field(v).String() },
	}
}

func namesOf(constants ...fmt.Stringer) (names []string) {
	for _, constant := range constants {
		names = append(names, constant.String())
	}
	return names
}

// recordedAs replaces Get, for an option whose value in force depends on others.
func (value Value) recordedAs(get func(*Values) string) Value {
	value.Get = get
	return value
}

// notedIn also sets a flag, for an option whose absence means something else than any value.
func (value Value) notedIn(isGiven func(*Values) *bool) Value {
	set := value.Set
	value.Set = func(v *Values, text string) error {
		*isGiven(v) = true
		return set(v, text)
	}
	return value
}
