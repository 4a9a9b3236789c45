package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
)

// KindColumn is the first column of a table of several kinds. Its cell is the name of the row's own kind.
const KindColumn = "kind"

// Listing is the kind that [Auto] gives a page that lists several things. It has the columns of a preview.
const Listing = "listing"

// several is the kinds that one table chooses among.
type several struct {
	things  []*Kind
	sorts   []*subject.Sought // of each of those
	page    *Kind             // the one that is about the page itself and so takes the rest, or nil
	listing *Kind             // or nil
}

// AnyOf returns the table that gives each page a row of the kind that it is, with a [KindColumn].
// A kind that is about the page itself, as a preview is, takes the pages that are none of the others.
// The table has the columns of them all, so a name must have one type in every kind.
func AnyOf(kinds ...*Kind) (*Kind, error) {
	if len(kinds) == 1 {
		return kinds[0], nil
	}
	whole := &Kind{Columns: []Column{{KindColumn, Text}}, several: new(several)}
	needs := &paths.Needs{Tags: map[string]bool{}}
	needs.Articles = true // which tell an article from a listing
	var names []string
	for _, k := range kinds {
		if slices.Contains(names, k.Name) {
			return nil, fmt.Errorf("two kinds are named %q", k.Name)
		}
		names = append(names, k.Name)
		if err := whole.addKind(k); err != nil {
			return nil, fmt.Errorf("%s: %w", k.Name, err)
		}
		needs.Join(paths.NeedsOf(k))
	}
	whole.Name = strings.Join(names, ",")
	whole.Columns = append(whole.Columns, NotesColumn)
	whole.setNeeds(needs)
	return whole, nil
}

func (whole *Kind) addKind(k *Kind) error {
	switch s := whole.several; {
	case k.several != nil:
		return errors.New("it has several kinds already, so it must stand alone")
	case len(k.sought.Types) > 0:
		s.things = append(s.things, k)
		s.sorts = append(s.sorts, &k.sought)
		whole.sought.Types = append(whole.sought.Types, k.sought.Types...)
	case s.page != nil:
		return fmt.Errorf("it is about the page itself, as %s is", s.page.Name)
	default:
		s.page = k
	}
	for _, c := range k.columns {
		if err := whole.addColumn(c.Column); err != nil {
			return err
		}
	}
	return nil
}

func (whole *Kind) addColumn(c Column) error {
	at := slices.IndexFunc(whole.Columns, func(known Column) bool { return strings.EqualFold(known.Name, c.Name) })
	switch {
	case at == 0 || strings.EqualFold(c.Name, NotesColumn.Name):
		return fmt.Errorf("a table of several kinds has a column %q of its own", c.Name)
	case at < 0:
		whole.Columns = append(whole.Columns, c)
	case whole.Columns[at] != c:
		return fmt.Errorf("its column %q has another type or spelling in an earlier kind", c.Name)
	}
	return nil
}

func makeAuto() (*Kind, error) {
	var kinds []*Kind
	for _, name := range Names() {
		k, err := Named(name)
		if err != nil {
			return nil, err
		}
		kinds = append(kinds, k)
	}
	auto, err := AnyOf(kinds...)
	if err != nil {
		return nil, err
	}
	listing := *auto.several.page
	listing.Name = Listing
	auto.several.listing = &listing
	auto.Name = Auto
	return auto, nil
}

// answers returns those of the kind that the page is.
func (s *several) answers(f *filler) []Answer {
	choice := f.page.Choose(s.sorts, s.page == nil)
	answers := s.answersFor(f, choice)
	for i := range answers {
		if a := &answers[i]; a.Found {
			a.Row[KindColumn] = a.Kind.Name
		}
	}
	return answers
}

func (s *several) answersFor(f *filler, choice subject.Choice) []Answer {
	answers := s.thingsFor(f, choice)
	// A label such as og:type may choose a kind and fill none of its cells.
	if len(answers) > 0 && (answers[0].Found || s.page == nil) {
		return answers
	}
	return []Answer{s.pageFor(f, choice)}
}

func (s *several) thingsFor(f *filler, choice subject.Choice) []Answer {
	switch {
	case f.Each && choice.Sort >= 0:
		return f.each(s.things[choice.Sort])
	case f.Each && choice.Listed >= 0:
		return f.each(s.things[choice.Listed])
	case choice.Sort >= 0:
		return []Answer{f.answer(s.things[choice.Sort], choice.Subject)}
	}
	return nil
}

// pageFor returns the answer for a page that is none of the things.
func (s *several) pageFor(f *filler, choice subject.Choice) Answer {
	kind := s.page
	if choice.IsListing && s.listing != nil {
		kind = s.listing
	}
	about := choice.Subject
	if kind != nil {
		about = f.page.About(&kind.sought)
		about.Why = choice.Subject.Why
	}
	about.Listed = choice.Subject.Listed
	answer := f.answer(kind, about)
	answer.Found = kind != nil // since its kind is an answer too
	if answer.Found && answer.Row == nil {
		answer.Row = Row{}
	}
	return answer
}
