package paths

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// Row returns the [Walker.Strings] of each field for one item, lined up where fields go through one property.
func (w *Walker) Row(fields []Field, it *item.Item) [][]string {
	columns := make([][]steps, len(fields))
	for i, f := range fields {
		for _, p := range f.paths {
			columns[i] = append(columns[i], p.steps)
		}
	}
	return w.cells(columns, ValueOf(it))
}

// cells returns the cell of each column, which is given as what is left of its paths.
func (w *Walker) cells(columns [][]steps, from item.Value) [][]string {
	cells := make([][]string, len(columns))
	if len(columns) == 1 {
		cells[0] = w.strings(w.firstValues(columns[0], from))
		return cells
	}
	chosen := make([][]steps, len(columns))
	for i, paths := range columns {
		chosen[i] = w.startingAlike(paths, from)
	}
	done := make([]bool, len(columns))
	for i, paths := range chosen {
		if done[i] {
			continue
		}
		places, rests := sharingFirstStep(chosen, i)
		if len(places) < 2 {
			cells[i] = w.strings(w.firstValues(paths, from))
			continue
		}
		for j, cell := range w.lineUp(rests, w.take(&paths[0][0], &from)) {
			cells[places[j]] = cell
			done[places[j]] = true
		}
	}
	return cells
}

// startingAlike returns the paths that start as the first one that finds anything does.
// Those are tried again for each value of that step, so that every offer gives its own kind of price.
func (w *Walker) startingAlike(paths []steps, from item.Value) []steps {
	if len(paths) == 1 {
		return paths
	}
	first := slices.IndexFunc(paths, func(p steps) bool { return len(w.follow(p, from)) > 0 })
	leader := paths[max(first, 0)]
	if len(leader) == 0 {
		return []steps{leader}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(p steps) bool { return len(p) == 0 || p[0] != leader[0] })
}

// sharingFirstStep returns the columns from one on that start as it does, with their paths after that step.
func sharingFirstStep(columns [][]steps, first int) (places []int, rests [][]steps) {
	leader := columns[first][0]
	if len(leader) == 0 {
		return nil, nil
	}
	for i := first; i < len(columns); i++ {
		if p := columns[i][0]; len(p) == 0 || p[0] != leader[0] {
			continue
		}
		var rest []steps
		for _, p := range columns[i] {
			rest = append(rest, p[1:])
		}
		places = append(places, i)
		rests = append(rests, rest)
	}
	return places, rests
}

// lineUp returns the cells of columns that go on from each of the same values.
func (w *Walker) lineUp(columns [][]steps, owners []item.Value) [][]string {
	owners = eachItemOnce(owners)
	if len(owners) == 1 {
		return w.cells(columns, owners[0])
	}
	cells := make([][]string, len(columns))
	for _, owner := range owners {
		block := w.cells(columns, owner)
		height := 1
		for _, cell := range block {
			height = max(height, len(cell))
		}
		if !w.Charge(height * len(columns) * entryCost) {
			break
		}
		for i, cell := range block {
			cells[i] = append(cells[i], cell...)
			cells[i] = append(cells[i], make([]string, height-len(cell))...)
		}
	}
	return cells
}

// firstValues returns the values of the first path that has any.
func (w *Walker) firstValues(paths []steps, start item.Value) []item.Value {
	for _, p := range paths {
		if values := w.follow(p, start); len(values) > 0 {
			return values
		}
	}
	return nil
}
