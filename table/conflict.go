package table

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Conflict is two syntaxes that give one thing different prices, currencies or availability.
type Conflict struct {
	Column        string
	Chosen, Other Statement
}

// A Statement is what one syntax says of a cell.
type Statement struct {
	Source
	Value   any    // as a [Row] has it
	Written string // as the page has it
}

// Conflicts returns those of every thing of the kind on a page. Its errors are those of [Kind.Rows].
// A table of several kinds has none.
func (k *Kind) Conflicts(doc *item.Document, limits limit.Set) ([]Conflict, error) {
	if needs := paths.NeedsOf(k); needs == nil || doc.ReadFor != needs.Table {
		return nil, ErrOtherReading
	}
	f := &filler{doc: doc, page: subject.NewPage(doc, limits)}
	f.walker = f.page.Walker
	all, main := f.page.Each(&k.sought)
	conflicts := f.conflictsOf(k, main)
	for _, s := range all {
		if !s.IsMain {
			conflicts = append(conflicts, f.conflictsOf(k, s)...)
		}
	}
	return conflicts, f.walker.Err()
}

func (f *filler) conflictsOf(k *Kind, of *subject.Subject) (conflicts []Conflict) {
	for i := range k.columns {
		s := &search{filler: f, kind: k, column: &k.columns[i], subject: of}
		if !s.column.canConflict() {
			continue
		}
		sources := slices.Concat(s.gather(s.column.from, of), s.gather(s.column.otherwise, of))
		if len(sources) == 0 {
			continue
		}
		chosen := s.choose(sources)
		for _, syntax := range s.contradicting(&chosen, sources) {
			other := s.choose(keep(sources, func(c *candidate) bool { return syntaxOf(c) == syntax }))
			conflicts = append(conflicts, Conflict{s.column.Name, statementOf(&chosen), statementOf(&other)})
		}
	}
	return conflicts
}

func (c *column) canConflict() bool {
	isAvailability := c.enumeration != nil && c.enumeration.Name == "ItemAvailability"
	return isAvailability || c.reader.name == "price" || c.reader.name == "currency"
}

func statementOf(c *candidate) Statement {
	return Statement{Source{syntaxOf(c), c.path.String(), c.Value.Span}, c.value, c.Value.Written()}
}

// contradicting returns the syntaxes that give a value, and none that the chosen one's syntax gives.
// Where the address names one offer of several, another syntax may well speak of another offer.
func (s *search) contradicting(chosen *candidate, sources []source) (syntaxes []string) {
	if len(s.subject.PassedOver) > 0 || s.subject.IsVariant {
		return nil
	}
	ownSyntax := syntaxOf(chosen)
	all := source(slices.Concat(sources...))
	own := all.keep(func(c *candidate) bool { return syntaxOf(c) == ownSyntax })
	stated := map[any]bool{}
	for i := range own {
		stated[meaningOf(&own[i])] = true
	}
	agrees := map[string]bool{ownSyntax: true}
	for i := range all {
		c := &all[i]
		syntax := syntaxOf(c)
		if !slices.Contains(syntaxes, syntax) {
			syntaxes = append(syntaxes, syntax)
		}
		agrees[syntax] = agrees[syntax] || stated[meaningOf(c)] || s.isInRange(c, chosen) || s.isInRange(chosen, c)
	}
	return slices.DeleteFunc(syntaxes, func(syntax string) bool { return agrees[syntax] })
}

// meaningOf is the same for the kinds of availability that tell a buyer the same. Open Graph has fewer of them.
func meaningOf(c *candidate) any {
	switch c.value {
	case "LimitedAvailability", "OnlineOnly", "InStoreOnly":
		return "InStock"
	case "SoldOut", "Discontinued":
		return "OutOfStock"
	}
	return c.value
}

// isInRange reports whether a price is between another and the highPrice beside that.
func (s *search) isInRange(price, lowest *candidate) bool {
	amount, isPrice := price.value.(float64)
	highest, err := lexical.ReadNumber(s.walker.Get(lowest.owner(), "highPrice").Text, lexical.Machine).Float()
	return isPrice && err == nil && amountOf(lowest) <= amount && amount <= highest
}
