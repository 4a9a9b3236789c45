package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// An offer is a cell that a page offers for a column, with the items that led to it.
type offer struct {
	cell  any
	trail []*item.Item
}

// A source is the offers of one path from one item. A list takes all of one source, and never mixes two.
type source []offer

// noItem is where a path to the page's tags starts.
var noItem *item.Item

func (f *filler) row(s subject) Row {
	row := Row{}
	chosen := make([][]offer, len(f.kind.Columns)) // for each column, every offer of the cell that it took
	for i := range f.kind.Columns {
		c := &f.kind.Columns[i]
		sources := f.sources(c, c.from, s)
		if c.with >= 0 && len(chosen[c.with]) > 0 {
			sources = fromSamePlace(sources, chosen[c.with])
		}
		if len(sources) == 0 {
			sources = f.sources(c, c.otherwise, s)
		}
		if len(sources) == 0 {
			sources = f.sum(c, s)
		}
		if len(sources) == 0 {
			continue
		}
		cell := f.choose(c, sources)
		row[c.Name] = cell
		if c.Type != List {
			chosen[i] = offersOf(cell, sources)
		}
	}
	return row
}

// sources returns what the paths find, in their order. But up to the first path that names
// one of the page's tags, all that the subject says itself comes before anything that it inherits.
func (f *filler) sources(c *Column, paths []query.Field, s subject) (sources []source) {
	add := func(paths []query.Field, items ...*item.Item) {
		for _, path := range paths {
			for _, it := range items {
				if found := f.source(c, path, it); len(found) > 0 {
					sources = append(sources, found)
				}
			}
		}
	}
	firstTag := slices.IndexFunc(paths, query.Field.OnPage)
	if firstTag < 0 {
		firstTag = len(paths)
	}
	add(paths[:firstTag], s.own...)
	add(paths[:firstTag], s.shared...)
	for i := firstTag; i < len(paths); i++ {
		if path := paths[i : i+1]; !path[0].OnPage() {
			add(path, s.own...)
			add(path, s.shared...)
		} else if s.isMain {
			add(path, noItem)
		}
	}
	return sources
}

func (f *filler) source(c *Column, path query.Field, it *item.Item) (found source) {
	f.finds = f.walker.AppendFinds(f.finds[:0], path, it)
	for i := range f.finds {
		find := &f.finds[i]
		for _, v := range f.walker.Texts([]item.Value{find.Value}) {
			if !f.walker.Charge(len(v.Text)) {
				return nil
			}
			if cell := c.read(&v); cell != nil {
				found = append(found, offer{cell, find.Trail})
			}
		}
	}
	return found
}

// fromSamePlace keeps the offers whose owner is on the way to a leading column's value, the nearest first.
// So a price takes the currency of its own price specification or offer, and never that of another.
func fromSamePlace(sources []source, leaders []offer) []source {
	const maxLeaders = 8
	for _, leader := range leaders[:min(len(leaders), maxLeaders)] {
		for _, place := range slices.Backward(leader.trail) {
			if kept := ownedBy(place, sources); len(kept) > 0 {
				return kept
			}
		}
	}
	return nil
}

func ownedBy(place *item.Item, sources []source) (kept []source) {
	for _, s := range sources {
		var own source
		for _, o := range s {
			if len(o.trail) > 0 && o.trail[len(o.trail)-1] == place {
				own = append(own, o)
			}
		}
		if len(own) > 0 {
			kept = append(kept, own)
		}
	}
	return kept
}

// sum adds up the first value of each of the column's parts, if it has them all.
func (f *filler) sum(c *Column, s subject) []source {
	if len(c.sum) == 0 {
		return nil
	}
	total := 0.0
	for _, part := range c.sum {
		sources := f.sources(c, []query.Field{part}, s)
		if len(sources) == 0 {
			return nil
		}
		total += sources[0][0].cell.(float64)
	}
	return []source{{{cell: total}}}
}

func (f *filler) choose(c *Column, sources []source) any {
	switch {
	case c.reader.choose != nil:
		return c.reader.choose(f, sources)
	case c.rules.join != "":
		return strings.Join(distinct(textsOf(sources[0])), c.rules.join)
	}
	return sources[0][0].cell
}

func offersOf(cell any, sources []source) (offers []offer) {
	for _, s := range sources {
		for _, o := range s {
			if o.cell == cell {
				offers = append(offers, o)
			}
		}
	}
	return offers
}

func textsOf(s source) []string {
	texts := make([]string, len(s))
	for i, o := range s {
		texts[i] = o.cell.(string)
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
