package table

import (
	"errors"
	"fmt"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Row holds the cells of one thing, by the names of their columns. A null cell is absent.
// Each [Type] says what its cells are.
type Row map[string]any

// Options say which rows a page gives.
type Options struct {
	Each    bool // a row for every thing, as on a listing or for a product's variants
	Explain bool // each [Answer] says where its cells came from, and why the others are null
	Limits  limit.Set
}

// An Answer is a row with the reasons for it, or the reason that a page has no row.
type Answer struct {
	Found bool
	Row   Row   // if nothing was found, it has only notes or is nil
	Kind  *Kind // the row's own; nil if a page is none of several kinds

	Subject string       // for people: why this thing was chosen, or why none was
	Items   []*item.Item // those that describe the thing, if any do

	// These are set only with [Options.Explain], by the names of columns.
	Sources map[string]Source
	Nulls   map[string]string // for people: why a cell is null
}

// A Source says where a cell came from.
type Source struct {
	Syntax string    // an [item.Syntax], or "html" for the page's own elements, or "address"
	Path   string    // the one of the column's paths that found it
	Span   item.Span // zero for the address
}

// ErrOtherReading is the error for a document that was not extracted with this kind as its table.
// Such a one may lack what the rows need.
var ErrOtherReading = errors.New("the document was not read for this table; set Table in itemgraph.Options")

// Rows returns the row of the thing that a page is about, or none if it has no such thing.
// Its errors are [ErrOtherReading] and a [*limit.Error].
func (k *Kind) Rows(doc *item.Document, options Options) ([]Row, error) {
	answers, err := k.Answers(doc, options)
	var rows []Row
	for _, a := range answers {
		if a.Found {
			rows = append(rows, a.Row)
		}
	}
	return rows, err
}

// Answers is [Kind.Rows] with the reasons. A page that has no row gives one answer, which is not Found.
func (k *Kind) Answers(doc *item.Document, options Options) ([]Answer, error) {
	if needs := paths.NeedsOf(k); needs == nil || doc.ReadFor != needs.Table {
		return nil, ErrOtherReading
	}
	f := &filler{Options: options, doc: doc, page: subject.NewPage(doc, options.Limits)}
	f.walker = f.page.Walker
	f.doubtsEncoding = doubtsEncoding(doc)
	var answers []Answer
	switch {
	case k.several != nil:
		answers = k.several.answers(f)
	case options.Each:
		answers = f.each(k)
	default:
		answers = []Answer{f.answer(k, f.page.About(&k.sought))}
	}
	if err := f.walker.Err(); err != nil {
		return nil, err
	}
	return answers, nil
}

// A filler makes the rows of one page.
type filler struct {
	Options
	doc            *item.Document
	page           *subject.Page
	walker         *paths.Walker
	finds          []paths.Find
	doubtsEncoding bool
	groups         map[*subject.Subject][]cell // what each group gives its variants, worked out once
}

func (f *filler) each(k *Kind) (answers []Answer) {
	all, main := f.page.Each(&k.sought)
	for _, s := range all {
		if a := f.answer(k, s); a.Found {
			answers = append(answers, a)
		}
		if f.walker.Err() != nil {
			break
		}
	}
	if len(answers) == 0 {
		return []Answer{f.answer(k, &subject.Subject{Why: main.Why})}
	}
	return answers
}

// answer fills the row of one subject. The kind is nil if the page is none of several.
func (f *filler) answer(k *Kind, s *subject.Subject) Answer {
	a := Answer{Kind: k, Subject: s.Why}
	var cells []cell
	if s.Basis != subject.NoBasis {
		cells = f.cells(k, s)
		a.take(k, cells)
	}
	if a.Found {
		a.describe(s)
	} else if s.Basis != subject.NoBasis {
		a.Subject = "The page has no value for any column."
	}
	if notes := f.notes(s, cells); notes != nil && (k == nil || k.hasNotes()) {
		if a.Row == nil {
			a.Row = Row{}
		}
		a.Row[NotesColumn.Name] = notes
	}
	if f.Explain && a.Found {
		f.explain(&a, cells)
	}
	return a
}

// take makes a row of the cells, unless all that they have is the page's address, which the page did not say.
func (a *Answer) take(k *Kind, cells []cell) {
	row := make(Row, len(cells))
	for i := range cells {
		if c := &cells[i]; c.value != nil {
			row[k.columns[i].Name] = c.value
			a.Found = a.Found || c.path.String() != paths.Address
		}
	}
	if a.Found {
		a.Row = row
	}
}

func (a *Answer) describe(s *subject.Subject) {
	a.Items = s.Own
	if len(a.Items) == 0 && s.Fallback != nil {
		a.Items = s.Fallback.Own
	}
	if len(a.Items) > 0 {
		first := a.Items[0]
		a.Subject = fmt.Sprintf("The %s at %v, in %v. %s", shortName(first.Types[0]), first.Span, first.Syntax, s.Why)
	}
}
