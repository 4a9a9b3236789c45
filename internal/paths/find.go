package paths

import "github.com/itemgraph/itemgraph/item"

// A Find is a value with the way that led to it.
type Find struct {
	Value    item.Value
	Property string       // as the path's last step names it
	Trail    []*item.Item // the items passed, from the first to the value's owner
}

// AppendFinds appends what a path finds from an item, which may be nil for a page path.
func (w *Walker) AppendFinds(finds []Find, p Path, it *item.Item) []Find {
	var trail [8]*item.Item
	rest, start := w.skipToTags(p.steps, ValueOf(it))
	return w.appendFinds(finds, rest, &start, trail[:0])
}

func (w *Walker) appendFinds(finds []Find, rest steps, from *item.Value, trail []*item.Item) []Find {
	values := w.take(&rest[0], from)
	if len(values) == 0 {
		return finds
	}
	if owner := from.Item.Whole(); owner != nil && !rest[0].startsFromPage() {
		trail = append(trail, owner)
	}
	if len(rest) > 1 {
		for i := range values {
			finds = w.appendFinds(finds, rest[1:], &values[i], trail)
		}
		return finds
	}
	const findCost = 128
	if !w.Charge(len(values) * findCost) {
		return finds
	}
	kept := append([]*item.Item(nil), trail...)
	for _, v := range values {
		finds = append(finds, Find{v, rest[0].name, kept})
	}
	return finds
}
