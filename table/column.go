package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A column is a [Column] with the rules that fill it.
type column struct {
	Column
	reader *reader

	from, inAddress, otherwise []paths.Path
	sum                        []paths.Field
	fallback                   []paths.Path
	fallbackAt                 int // its place in from, or -1 if it comes last of all

	with       int  // the place of the column whose value this one's belongs with, or -1
	leads      bool // another column goes with this one
	takesFirst bool // nothing depends on any source but the first, so the others are not looked for

	above       *float64
	enumeration *schemaorg.Term
	spellings   map[string]string // of each [wording.Squeezed] spelling to its term
	trueIf      string
	join        string
}

// reservedNames are the columns that writers add.
var reservedNames = []string{"page", "input", "record", "date", "error"}

func (k *Kind) parseColumn(file *columnFile) (c column, err error) {
	if err := k.checkName(file.Name); err != nil {
		return c, err
	}
	c.reader, err = readerNamed(cmp.Or(file.Type, "text"))
	if err != nil {
		return c, err
	}
	c.Column = Column{file.Name, c.reader.gives}
	if err := c.setPaths(file); err != nil {
		return c, err
	}
	if err := k.setLeader(&c, file.With); err != nil {
		return c, err
	}
	usesFirst := c.reader.choose == nil || c.reader.usesFirst
	c.takesFirst = usesFirst && c.with < 0 && len(c.inAddress) == 0
	return c, c.setRules(file)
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

func (c *column) setPaths(file *columnFile) error {
	if slices.Contains(paths.Split(file.From, '|'), inheritedPaths) {
		return fmt.Errorf("from has %q, but the column is not inherited through extends", inheritedPaths)
	}
	var r keyReader
	c.from = r.paths("from", cmp.Or(file.From, file.Name))
	c.inAddress = r.paths("in_address", file.InAddress)
	c.otherwise = r.paths("otherwise", file.Otherwise)
	c.fallback = r.paths("fallback", file.Fallback)
	for _, part := range r.fields("sum", file.Sum...) {
		c.sum = append(c.sum, paths.Field(part))
	}
	for _, list := range [][]paths.Path{c.from, c.otherwise} {
		for i := 0; i < len(list) && c.reader.isMoney; i++ {
			list[i] = list[i].AsPrice()
		}
	}
	c.fallbackAt = slices.IndexFunc(c.from, func(p paths.Path) bool { return p.String() == file.FallbackBefore })
	if r.err == nil && file.FallbackBefore != "" && c.fallbackAt < 0 {
		return errors.New("fallback_before must be one of the paths in from")
	}
	return r.err
}

func (k *Kind) setLeader(c *column, name string) error {
	c.with = slices.IndexFunc(k.columns, func(earlier column) bool { return earlier.Name == name })
	if c.with < 0 && name != "" {
		return fmt.Errorf("with: no earlier column is named %q", name)
	}
	if c.with >= 0 && k.columns[c.with].Type != List { // which has no one place
		k.columns[c.with].leads = true
		k.columns[c.with].takesFirst = false
	}
	return nil
}

func (c *column) setRules(file *columnFile) error {
	c.above = file.Above
	c.trueIf = file.TrueIf
	c.join = file.Join
	switch {
	case file.Above != nil && c.Type != Number && c.Type != Integer:
		return errors.New("above needs a type that is a number")
	case len(file.Sum) > 0 && c.Type != Number:
		return errors.New("sum needs the type number, amount, price or minutes")
	case file.TrueIf != "" && c.Type != Boolean:
		return errors.New("true_if needs the type boolean")
	case file.Join+file.InAddress != "" && c.Type != Text:
		return errors.New("join and in_address need a type that is text")
	case file.Enumeration == "" && file.Spellings == nil:
		return nil
	case file.Type != "term":
		return errors.New("enumeration and spellings need the type term")
	}
	return c.setTerms(file)
}

func (c *column) setTerms(file *columnFile) error {
	if file.Enumeration != "" {
		c.enumeration = schemaorg.Lookup(file.Enumeration)
		if !c.enumeration.IsA(schemaorg.Lookup("Enumeration")) {
			return fmt.Errorf("schema.org has no enumeration %q", file.Enumeration)
		}
		return nil
	}
	c.spellings = map[string]string{}
	for term, spellings := range file.Spellings {
		for _, written := range append(spellings, term) {
			if other := c.spellings[wording.Squeezed(written)]; other != "" && other != term {
				return fmt.Errorf("spellings: %q stands for two terms", written)
			}
			c.spellings[wording.Squeezed(written)] = term
		}
	}
	return nil
}

func (c *column) sumNames() (names []string) {
	for _, part := range c.sum {
		names = append(names, part.String())
	}
	return names
}

func (c *column) allPaths() []paths.Path { return slices.Concat(c.schemaPaths(), c.fallback) }

// schemaPaths are those that start from the kind's own types, and not from its fallback.
func (c *column) schemaPaths() []paths.Path {
	all := slices.Concat(c.from, c.inAddress, c.otherwise)
	for _, part := range c.sum {
		all = append(all, part.Paths()...)
	}
	return all
}

// checkSpelling refuses a path that looks like a slip, unless the column has the right spelling too:
// then it is there for the pages that make that slip.
func (k *Kind) checkSpelling(c *column) error {
	const mostSlips = 2 // a name that is further off may well be a site's own
	all := c.schemaPaths()
	for _, path := range all {
		err := query.Field(path.Field()).Check(k.sought.Types...)
		unknown, ok := errors.AsType[*query.UnknownError](err)
		if !ok || spelling.Slips(unknown.Name, unknown.Suggestion) > mostSlips {
			continue
		}
		meant := strings.Replace(path.String(), unknown.Name, unknown.Suggestion, 1)
		if !slices.ContainsFunc(all, func(other paths.Path) bool { return other.String() == meant }) {
			return err
		}
	}
	return nil
}
