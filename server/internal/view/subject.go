package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

// A subject is what a page is about, as tables see it.
type subject struct {
	thing     query.Thing // nil if nothing stands out
	rows      []kindRow   // the best first
	canonical string
}

// A kindRow is the row that a page gives in one kind of table.
type kindRow struct {
	kind  *table.Kind
	cells table.Row
	thing query.Thing // nil if the row is made of the page's tags
}

// backdrops are the kinds that often stand behind a page's subject: the article around a recipe, and the business
// that publishes both.
var backdrops = []string{"article", "business"}

// rank is lower for a row that says more surely what the page is about.
func (r kindRow) rank() int {
	backdrop := 1 + slices.Index(backdrops, r.kind.Name)
	kinds := 1 + len(backdrops)
	switch {
	case r.thing != nil:
		return backdrop
	case len(r.kind.Types()) > 0:
		return kinds + backdrop
	}
	return 2 * kinds
}

// findSubject reads the page again, since tables need the tidy reading whichever is on show.
func findSubject(ctx context.Context, page job.Page, shown itemgraph.Options) (subject, error) {
	kinds, err := builtInKinds()
	if err != nil {
		return subject{}, err
	}
	// A page that is read for a field serves every kind, where one that is read for a table serves only that.
	canonical, err := query.ParseField(item.PageCanonical)
	if err != nil {
		return subject{}, err
	}
	reading := itemgraph.Options{Syntax: shown.Syntaxes(), Fields: []query.Field{canonical}, Limits: shown.Limits}
	doc, err := page.Extract(ctx, reading)
	if err != nil {
		return subject{}, err
	}
	found := subject{canonical: doc.Outline.Get(item.PageCanonical).Text}
	for _, kind := range kinds {
		rows, err := kind.Rows(doc, table.Options{Limits: shown.Limits})
		if err != nil {
			return subject{}, err
		}
		if len(rows) > 0 {
			thing, _ := query.NewWalker(doc, shown.Limits).Main(kind.Types()...)
			found.rows = append(found.rows, kindRow{kind, rows[0], thing})
		}
	}
	slices.SortStableFunc(found.rows, func(a, b kindRow) int { return cmp.Compare(a.rank(), b.rank()) })
	if len(found.rows) > 0 && len(found.rows[0].kind.Types()) > 0 {
		found.thing = found.rows[0].thing
		return found, nil
	}
	found.thing, err = mainOfAnyType(query.NewWalker(doc, shown.Limits))
	return found, err
}

// mainOfAnyType finds a subject that no table is for. What any page of a site may carry is not one.
func mainOfAnyType(walker *query.Walker) (query.Thing, error) {
	anything, err := query.ParseTypes("Thing")
	if err != nil {
		return nil, err
	}
	furniture, err := query.ParseTypes("BreadcrumbList", "WebSite", "WebPageElement")
	thing, _ := walker.Main(anything...)
	if thing == nil || slices.ContainsFunc(furniture, func(t query.Type) bool { return t.Matches(thing[0]) }) {
		return nil, err
	}
	return thing, err
}

func builtInKinds() (kinds []*table.Kind, err error) {
	for _, name := range table.Names() {
		kind, err := table.Named(name)
		if err != nil {
			return nil, err
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}
