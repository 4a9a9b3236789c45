package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// A bid is a cell that a page puts forward for a column, with the items that led to it.
type bid struct {
	cell  any
	trail []*item.Item
}

// owner returns the item that has the bid's value, or nil if it was made from several.
func (b bid) owner() *item.Item {
	if len(b.trail) == 0 {
		return nil
	}
	return b.trail[len(b.trail)-1]
}

// A source is the bids of one path from one item. A list takes all of one source, and never mixes two.
type source []bid

// sources returns what the paths find, in their order. But up to the first path that names
// one of the page's tags, all that the subject says itself comes before anything that it inherits.
func (f *filler) sources(c *Column, paths []query.Field, s *subject) []source {
	g := gatherer{filler: f, column: c, subject: s}
	firstTag := slices.IndexFunc(paths, query.Field.OnPage)
	if firstTag < 0 {
		firstTag = len(paths)
	}
	for _, path := range paths[:firstTag] {
		g.addOwn(path)
	}
	for _, path := range paths[:firstTag] {
		g.addShared(path)
	}
	for _, path := range paths[firstTag:] {
		if !path.OnPage() {
			g.addOwn(path)
			g.addShared(path)
		} else if s.isMain {
			g.add(path, nil)
		}
	}
	return g.sources
}

// A gatherer collects the sources of one cell.
type gatherer struct {
	*filler
	column  *Column
	subject *subject
	sources []source
}

func (g *gatherer) addOwn(path query.Field) {
	twins := g.subject.twins
	for _, it := range g.subject.own {
		if g.column.reader.comparesTwins && len(twins) > 0 && it.Syntax == twins[0].Syntax {
			g.add(path, it, twins...)
		} else {
			g.add(path, it)
		}
	}
}

func (g *gatherer) addShared(path query.Field) {
	for _, it := range g.subject.shared {
		g.add(path, it)
	}
}

// add makes one source of what a path finds from some items. A path to the page's tags needs none.
func (g *gatherer) add(path query.Field, first *item.Item, others ...*item.Item) {
	if g.column.takesFirst && len(g.sources) > 0 {
		return
	}
	g.finds = g.walker.AppendFinds(g.finds[:0], path, first)
	for _, it := range others {
		g.finds = g.walker.AppendFinds(g.finds, path, it)
	}
	var found source
	for i := range g.finds {
		find := &g.finds[i]
		if g.column.Type == Number && isRange(find.Value.Item.Whole()) {
			continue
		}
		for _, v := range g.walker.Texts([]item.Value{find.Value}) {
			if !g.walker.Charge(len(v.Text)) {
				return
			}
			if cell := g.column.read(&v); cell != nil {
				found = append(found, bid{cell, find.Trail})
			}
		}
	}
	if len(found) > 0 {
		g.sources = append(g.sources, found)
	}
}

// isRange reports whether an item gives bounds in place of a value. One bound alone would pass for the value.
func isRange(it *item.Item) bool {
	if inner := it.Get("value").Item; inner != nil {
		it = inner.Whole() // as a salary's amount is
	}
	return it.Values("value") == nil && (it.Values("minValue") != nil || it.Values("maxValue") != nil)
}

// keep returns the sources with only the wanted bids, less those that have none.
func keep(sources []source, wanted func(bid) bool) (kept []source) {
	for _, s := range sources {
		var own source
		for _, b := range s {
			if wanted(b) {
				own = append(own, b)
			}
		}
		if len(own) > 0 {
			kept = append(kept, own)
		}
	}
	return kept
}

func bidsFor(cell any, sources []source) (bids []bid) {
	for _, s := range sources {
		for _, b := range s {
			if b.cell == cell {
				bids = append(bids, b)
			}
		}
	}
	return bids
}

func textsOf(s source) []string {
	texts := make([]string, len(s))
	for i, b := range s {
		texts[i] = b.cell.(string)
	}
	return texts
}

// distinct drops the texts that repeat an earlier one, in any letter case.
func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		key := strings.ToLower(text)
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}
