package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/query"
)

func (f *filler) row(s *subject) Row {
	row := Row{}
	chosen := make([][]bid, len(f.kind.Columns)) // for each column, every bid for the cell that it took
	for i := range f.kind.Columns {
		c := &f.kind.Columns[i]
		var leaders []bid
		if c.with >= 0 {
			leaders = chosen[c.with]
		}
		sources := f.bestSources(c, s, leaders)
		if len(sources) == 0 {
			continue
		}
		best := f.choose(c, sources)
		if best.cell == nil {
			continue
		}
		row[c.Name] = best.cell
		if c.Type != List {
			chosen[i] = append([]bid{best}, bidsFor(best.cell, sources)...)
		}
	}
	return row
}

// bestSources tries each of a column's ways to a value, and returns the sources of the first that finds one.
func (f *filler) bestSources(c *Column, s *subject, leaders []bid) []source {
	if confirmed := keep(f.sources(c, c.inAddress, s), f.bidsCodeInAddress); len(confirmed) > 0 && s.isMain {
		return confirmed
	}
	sources := fromSamePlace(f.sourcesFrom(c, s), leaders)
	if len(sources) == 0 {
		sources = f.sources(c, c.otherwise, s)
	}
	if len(sources) == 0 {
		sources = f.sum(c, s)
	}
	if len(sources) == 0 && s.fallback != nil {
		sources = fromSamePlace(f.sources(c, c.fallback, s.fallback), leaders)
	}
	return sources
}

func (f *filler) bidsCodeInAddress(b bid) bool { return f.isInAddress(b.cell.(string)) }

// fromSamePlace keeps the bids whose owner is on the way to a leading column's value, the nearest first.
// So a price takes the currency of its own price specification or offer, and never that of another.
func fromSamePlace(sources []source, leaders []bid) []source {
	const maxLeaders = 8
	if len(leaders) == 0 {
		return sources
	}
	for _, leader := range leaders[:min(len(leaders), maxLeaders)] {
		for _, place := range slices.Backward(leader.trail) {
			isOwned := func(b bid) bool { return b.owner() == place }
			if kept := keep(sources, isOwned); len(kept) > 0 {
				return kept
			}
		}
	}
	return nil
}

// sum adds up the first value of each of the column's parts, if it has them all.
func (f *filler) sum(c *Column, s *subject) []source {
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

func (f *filler) choose(c *Column, sources []source) bid {
	switch {
	case c.reader.choose != nil:
		return c.reader.choose(f, sources)
	case c.rules.join != "":
		return bid{cell: strings.Join(distinct(textsOf(sources[0])), c.rules.join)}
	}
	return sources[0][0]
}
