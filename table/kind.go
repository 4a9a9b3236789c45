// Package table makes typed rows of what pages are about: one product, article or recipe to a row.
//
// A [Kind] says which things to look for, and where each column's value comes from. It is a small TOML file
// in the language of [query.Field]. Seven are built in, and [Kind.Source] gives their files, to extend or to copy.
// [AnyOf] makes one table of several kinds, in which each page gets the kind that it is.
//
// A wrong cell costs more than an empty one, so a cell in doubt is null. [Kind.Answers] says why.
package table

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/query"
)

// A Kind is one sort of table. It is safe to use from many goroutines, and must not be changed.
type Kind struct {
	Name    string
	Columns []Column // without those that every written table has: page, input and error

	carrier
	source  string
	sought  subject.Sought
	columns []column // those that the page's values fill
	several *several // nil unless it is made of other kinds
}

type carrier = paths.Carrier

// A Column is a name and a type.
type Column struct {
	Name string
	Type Type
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

// Source returns the file that defines the kind, or "" for a table of several kinds.
func (k *Kind) Source() string { return k.source }

// Types returns the types of the things that the kind's rows are about. It has none if they are about the page.
func (k *Kind) Types() []query.Type { return slices.Clone(k.sought.Types) }

//go:embed kinds/*.toml
var files embed.FS

var builtIn sync.Map // of a name to its *Kind

// Names returns the names of the built-in kinds.
func Names() []string {
	return []string{"product", "article", "recipe", "event", "job", "business", "preview"}
}

// Auto names the table of all the built-in kinds.
const Auto = "auto"

// Named returns a built-in kind, or [Auto]. Its error lists the names.
func Named(name string) (*Kind, error) {
	if kind, ok := builtIn.Load(name); ok {
		return kind.(*Kind), nil
	}
	kind, err := makeBuiltIn(name)
	if err != nil {
		return nil, err
	}
	stored, _ := builtIn.LoadOrStore(name, kind)
	return stored.(*Kind), nil
}

func makeBuiltIn(name string) (*Kind, error) {
	if name == Auto {
		return makeAuto()
	}
	source, err := builtInSource(name)
	if err != nil {
		return nil, err
	}
	return parse(source)
}

func builtInSource(name string) (string, error) {
	if !slices.Contains(Names(), name) {
		hint := spelling.Hint(spelling.Nearest(name, slices.Values(append(Names(), Auto))))
		return "", fmt.Errorf("unknown kind of table %.60q: use one of %s%s", name, strings.Join(Names(), ", "), hint)
	}
	source, err := files.ReadFile("kinds/" + name + ".toml")
	return string(source), err
}

// setNeeds also names them. Kinds with the same needs can share a document.
func (k *Kind) setNeeds(n *paths.Needs) {
	n.Table = fmt.Sprint(n.Types, n.Scripted, n.Articles, n.Tags, n.Clues)
	for _, selection := range n.Selections {
		n.Table += " " + selection.Name
	}
	k.carrier = paths.Carry(n)
}
