package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// kindFile is the form of a kind's file. docs/tables.md describes each key.
type kindFile struct {
	Name       string
	Types      []string
	Companions []string
	Variants   string
	Group      string
	Signs      map[string][]string
	Fallback   fallbackFile
	Column     []columnFile
}

type columnFile struct {
	Name        string
	Type        string
	From        string
	InAddress   string `toml:"in_address"`
	With        string
	Otherwise   string
	Sum         []string
	Above       *float64
	Enumeration string
	TrueIf      string `toml:"true_if"`
	Join        string

	Fallback       string
	FallbackBefore string `toml:"fallback_before"`
}

// reservedNames are the columns that writers add.
var reservedNames = []string{"page", "input", "record", "date", "error"}

// Parse reads the TOML file of a kind.
func Parse(source []byte) (*Kind, error) {
	k := &Kind{source: string(decode.Page(source, "").Bytes)}
	var file kindFile
	metadata, err := toml.Decode(k.source, &file)
	if err != nil {
		return nil, err
	}
	if unknown := metadata.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key %q", unknown[0].String())
	}
	if err := k.setThings(&file); err != nil {
		return nil, err
	}
	if len(file.Column) == 0 {
		return nil, errors.New("the table has no [[column]]")
	}
	for i := range file.Column {
		column, err := k.parseColumn(&file.Column[i])
		if err != nil {
			return nil, fmt.Errorf("column %d (%q): %w", i+1, file.Column[i].Name, err)
		}
		k.Columns = append(k.Columns, column)
	}
	return k, nil
}

// setThings takes the keys that say what a row is about.
func (k *Kind) setThings(file *kindFile) (err error) {
	k.Name = cmp.Or(file.Name, "thing")
	k.types, err = query.ParseTypes(file.Types...)
	if err != nil {
		return fmt.Errorf("types: %w", err)
	}
	k.companions, err = query.ParseTypes(file.Companions...)
	if err != nil {
		return fmt.Errorf("companions: %w", err)
	}
	k.variants, err = optionalField(file.Variants)
	if err != nil {
		return fmt.Errorf("variants: %w", err)
	}
	k.group, err = optionalField(file.Group)
	if err != nil {
		return fmt.Errorf("group: %w", err)
	}
	k.fallback, err = parseFallback(&file.Fallback)
	if err != nil {
		return fmt.Errorf("fallback: %w", err)
	}
	for _, text := range slices.Sorted(maps.Keys(file.Signs)) {
		field, err := query.ParseField(text)
		if err != nil {
			return fmt.Errorf("signs: %w", err)
		}
		if !field.OnPage() {
			return fmt.Errorf("signs: %q is not one of the page's tags, such as og:type", text)
		}
		k.signs = append(k.signs, sign{field, file.Signs[text]})
	}
	return nil
}

func optionalField(text string) (*query.Field, error) {
	if text == "" {
		return nil, nil
	}
	field, err := query.ParseField(text)
	return &field, err
}

func (k *Kind) parseColumn(file *columnFile) (c Column, err error) {
	if err := k.checkName(file.Name); err != nil {
		return c, err
	}
	c = Column{Name: file.Name, with: -1}
	c.reader, err = readerNamed(cmp.Or(file.Type, "text"))
	if err != nil {
		return c, err
	}
	c.Type = c.reader.gives
	c.from, err = pathsOf(cmp.Or(file.From, file.Name))
	if err != nil {
		return c, err
	}
	c.inAddress, err = pathsOf(file.InAddress)
	if err != nil {
		return c, err
	}
	c.otherwise, err = pathsOf(file.Otherwise)
	if err != nil {
		return c, err
	}
	c.sum, err = fieldsOf(file.Sum)
	if err != nil {
		return c, err
	}
	if err := c.setFallback(file); err != nil {
		return c, err
	}
	if file.With != "" {
		c.with = slices.IndexFunc(k.Columns, func(earlier Column) bool { return earlier.Name == file.With })
		if c.with < 0 {
			return c, fmt.Errorf("with: no earlier column is named %q", file.With)
		}
		k.Columns[c.with].takesFirst = false
	}
	c.takesFirst = c.reader.choose == nil && c.with < 0 && len(c.inAddress) == 0
	c.rules, err = parseRules(file, c.Type)
	return c, err
}

// checkName ignores letter case, as databases do.
func (k *Kind) checkName(name string) error {
	switch {
	case name == "":
		return errors.New("it has no name")
	case slices.Contains(reservedNames, strings.ToLower(name)):
		return errors.New("tables have a column of that name already")
	case slices.ContainsFunc(k.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) }):
		return errors.New("an earlier column has that name")
	}
	return nil
}

func pathsOf(text string) ([]query.Field, error) {
	field, err := optionalField(text)
	if field == nil || err != nil {
		return nil, err
	}
	return slices.Collect(field.Paths()), nil
}

func fieldsOf(texts []string) (fields []query.Field, err error) {
	for _, text := range texts {
		field, err := query.ParseField(text)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func parseRules(file *columnFile, t Type) (rules, error) {
	r := rules{above: file.Above, trueIf: file.TrueIf, join: file.Join}
	switch {
	case file.Above != nil && t != Number && t != Integer:
		return r, errors.New("above needs a type that is a number")
	case len(file.Sum) > 0 && t != Number:
		return r, errors.New("sum needs the type number, amount, price or minutes")
	case file.TrueIf != "" && t != Boolean:
		return r, errors.New("true_if needs the type boolean")
	case (file.Join != "" || file.InAddress != "") && t != Text:
		return r, errors.New("join and in_address need a type that is text")
	case file.Enumeration == "":
		return r, nil
	case file.Type != "term":
		return r, errors.New("enumeration needs the type term")
	}
	r.enumeration = schemaorg.Lookup(file.Enumeration)
	if !r.enumeration.IsA(schemaorg.Lookup("Enumeration")) {
		return r, fmt.Errorf("schema.org has no enumeration %q", file.Enumeration)
	}
	return r, nil
}

func readerNamed(name string) (*reader, error) {
	var names []string
	for i := range readers {
		if readers[i].name == name {
			return &readers[i], nil
		}
		names = append(names, readers[i].name)
	}
	hint := spelling.Hint(spelling.Nearest(name, slices.Values(names)))
	return nil, fmt.Errorf("unknown type %q: use one of %s%s", name, strings.Join(names, ", "), hint)
}
