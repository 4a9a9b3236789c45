// Package table makes typed rows of what pages are about: one product, article or recipe to a row.
//
// A [Kind] says which things to look for, and where each column's value comes from. It is a small TOML file
// in the language of [query.Field]. Seven are built in, and [Kind.Source] gives their files, to copy and change.
package table

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/query"
)

// A Kind is one sort of table. It is safe to use from many goroutines, and must not be changed.
type Kind struct {
	Name    string
	Columns []Column // without those that every written table has: page, input and error

	source     string
	types      []query.Type // none if the row is about the page itself
	companions []query.Type
	variants   *query.Field // from a group to its variants
	group      *query.Field // from a variant to its group
	signs      []sign
	fallback   fallback
}

// A Column is a name and a type, with the rules that fill it.
type Column struct {
	Name string
	Type Type

	reader    *reader
	from      []query.Field // one path each
	inAddress []query.Field
	otherwise []query.Field
	with      int // the place of the column whose value this one's belongs with, or -1
	sum       []query.Field
	rules     rules

	fallback   []query.Field
	fallbackAt int // its place in from, or -1 if it comes last of all

	takesFirst bool // nothing depends on any source but the first, so the others are not looked for
}

// A Type says what a column's cells are in a [Row].
type Type uint8

// The types of column.
const (
	Text    Type = iota // string
	Number              // float64
	Integer             // int64
	Boolean             // bool
	List                // []string, never empty
)

// A sign is a tag by which a page with no items says that it is about a thing of the kind.
type sign struct {
	field  query.Field
	values []string // any will do if there are none
}

// Source returns the file that defines the kind.
func (k *Kind) Source() string { return k.source }

// Types returns the types of the things that the kind's rows are about. It has none if they are about the page.
func (k *Kind) Types() []query.Type { return slices.Clone(k.types) }

// Sought returns the types of all the items that can give a row: its Types, and those that it falls back on.
func (k *Kind) Sought() []query.Type { return slices.Concat(k.types, k.companions, k.fallback.types) }

//go:embed kinds/*.toml
var files embed.FS

var builtIn sync.Map // of a name to its *Kind

// Names returns the names of the built-in kinds.
func Names() []string {
	return []string{"product", "article", "recipe", "event", "job", "business", "preview"}
}

// Named returns a built-in kind. Its error lists the names.
func Named(name string) (*Kind, error) {
	if kind, ok := builtIn.Load(name); ok {
		return kind.(*Kind), nil
	}
	if !slices.Contains(Names(), name) {
		hint := spelling.Hint(spelling.Nearest(name, slices.Values(Names())))
		return nil, fmt.Errorf("unknown kind of table %.60q: use one of %s%s", name, strings.Join(Names(), ", "), hint)
	}
	source, err := files.ReadFile("kinds/" + name + ".toml")
	if err != nil {
		return nil, err
	}
	kind, err := Parse(source)
	if err != nil {
		return nil, err
	}
	builtIn.Store(name, kind)
	return kind, nil
}
