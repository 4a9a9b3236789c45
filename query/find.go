package query

import (
	"iter"

	"github.com/itemgraph/itemgraph/item"
)

// A Find is a value with the way that led to it.
type Find struct {
	Value item.Value
	Trail []*item.Item // the items passed, from the first to the value's owner
}

// Paths yields each path of a field as a field of its own.
func (f Field) Paths() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for i := range f.paths {
			if !yield(Field{text: f.text, name: f.name, paths: f.paths[i : i+1]}) {
				return
			}
		}
	}
}

// OnPage reports whether a field's first path names one of the page's tags, and so starts from no item.
func (f Field) OnPage() bool { return len(f.paths) > 0 && f.paths[0][0].leavesItem() }

// AppendFinds appends the values of every path of a field, and not just of the first that has any.
func (w *Walker) AppendFinds(finds []Find, f Field, it *item.Item) []Find {
	var trail [8]*item.Item
	start := valueOf(it)
	for _, p := range f.paths {
		finds = w.appendFinds(finds, p, &start, trail[:0])
	}
	return finds
}

func (w *Walker) appendFinds(finds []Find, p path, from *item.Value, trail []*item.Item) []Find {
	values := w.take(&p[0], from)
	if len(values) == 0 {
		return finds
	}
	if owner := from.Item.Whole(); owner != nil && !p[0].leavesItem() {
		trail = append(trail, owner)
	}
	if len(p) > 1 {
		for i := range values {
			finds = w.appendFinds(finds, p[1:], &values[i], trail)
		}
		return finds
	}
	const findCost = 128
	if !w.Charge(len(values) * findCost) {
		return finds
	}
	kept := append([]*item.Item(nil), trail...)
	for _, v := range values {
		finds = append(finds, Find{v, kept})
	}
	return finds
}
