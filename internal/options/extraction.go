package options

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/rdf"
)

// Extraction says what to read from a page and how to write it.
type Extraction struct {
	// Most rows set a field of the library's own options. [Values.Plan] fills in the others.
	Reading itemgraph.Options
	Writing format.Options

	Format   string // "" leaves the choice to [Extraction.ChooseFormat]
	Fields   []string
	Table    TableKind
	Registry Registry
}

// A Registry is a file of vocabulary rules that has been read.
type Registry struct {
	Parsed *rdf.Registry
	digest string
}

const extracting = ExtractCommand | BatchCommand

func extractionRows() []Option {
	return []Option{{
		Name: "output", Short: "o", Placeholder: "FILE",
		Help:     "Write there, atomically. The extension picks the format, and .gz or .zst compresses.",
		Value:    pathValue(func(v *Values) *string { return &v.Output }),
		Commands: ExtractCommand,
	}, {
		Name: "format", Short: "f", Placeholder: "NAME",
		Help:     "How to write the result; json for one page and jsonl for many by default.",
		Value:    textValue(func(v *Values) *string { return &v.Extraction.Format }),
		Choices:  formatNames(false),
		Commands: ExtractCommand, Callers: Service | Python,
	}, {
		Name: "syntax", Placeholder: "NAME,...",
		Help:     "What to read; microdata by default, and all with type, fields or table.",
		Value:    Value{Kind: List, Set: addSyntax, Get: syntaxNames},
		Choices:  append(strings.Split(item.AllSyntaxes.String(), ","), "all"),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "type", Placeholder: "NAME,...",
		Help:     "Only items of these types or their subtypes, at any depth.",
		Value:    listValue(List, func(v *Values) *[]string { return &v.Extraction.Reading.Types }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "fields", Placeholder: "a,b.c,d=e|f",
		Help:     "One row for each item, with these properties or tags. Implies tidy.",
		Value:    listValue(List, func(v *Values) *[]string { return &v.Extraction.Fields }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "tidy",
		Help: "Make items alike across sites: one schema.org, clean text, typed numbers and dates.",
		Value: switchValue(func(v *Values) *bool { return &v.Extraction.Reading.Tidy }).
			recordedAs(func(v *Values) string { return strconv.FormatBool(v.Extraction.tidy()) }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name:     "strict",
		Help:     "Follow the letter of each standard, not what authors meant.",
		Value:    switchValue(func(v *Values) *bool { return &v.Extraction.Reading.Strict }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "loops", Default: itemgraph.Prune.String(),
		Help:     "What to do with itemref loops.",
		Value:    enumValue(func(v *Values) enumeration { return &v.Extraction.Reading.Loops }),
		Choices:  namesOf(itemgraph.Prune, itemgraph.Keep, itemgraph.Reject),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "mapping", Default: rdf.W3C.String(),
		Help:     "The RDF mapping; ordered keeps the order of items and values.",
		Value:    enumValue(func(v *Values) enumeration { return &v.Extraction.Writing.Mapping }),
		Choices:  namesOf(rdf.W3C, rdf.Ordered),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name:     "indent",
		Help:     "Spread json and jsonld over several lines, as on a terminal.",
		Value:    switchValue(func(v *Values) *bool { return &v.Extraction.Writing.Indent }),
		Commands: extracting, Callers: Service | Python, Record: IfChanged,
	}, {
		Name: "registry", Placeholder: "FILE",
		Help:     "A vocabulary registry for the w3c mapping, in place of the default.",
		Value:    Value{Kind: Path, Set: readRegistry, Get: registryDigest},
		Commands: extracting | ServeCommand, Callers: Python, Record: IfChanged,
	}}
}

// syntax returns the syntaxes in force.
func (e *Extraction) syntax() item.Syntax {
	reading := e.Reading
	reading.Table = e.Table.Kind
	reading.Fields = make([]query.Field, len(e.Fields)) // only their number counts here, so they need not be parsed
	return reading.Syntaxes()
}

// tidy reports whether the tidy reading is in force.
func (e *Extraction) tidy() bool {
	named, err := format.Named(e.Format)
	isTidyFormat := err == nil && named.Tidy
	return e.Reading.Tidy || e.WantsRows() || isTidyFormat
}

// WantsRows reports whether the result is to be rows, which only some formats hold.
func (e *Extraction) WantsRows() bool { return len(e.Fields) > 0 || e.Table.Kind != nil }

func formatNames(manyPages bool) (names []string) {
	for _, f := range format.All() {
		if !manyPages || !f.OnePage {
			names = append(names, f.Name)
		}
	}
	return names
}

func addSyntax(v *Values, name string) error {
	var named item.Syntax
	err := named.UnmarshalText([]byte(name))
	v.Extraction.Reading.Syntax |= named
	return err
}

func syntaxNames(v *Values) string { return v.Extraction.syntax().String() }

func registryDigest(v *Values) string { return v.Extraction.Registry.digest }

func readRegistry(v *Values, path string) error {
	v.Extraction.Registry = Registry{}
	if path == "" {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	registry, err := rdf.ParseRegistry(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	v.Extraction.Registry = Registry{Parsed: registry, digest: fmt.Sprintf("sha256:%x", sha256.Sum256(data))}
	return nil
}
