package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

func (r *Reader) reportLoops() {
	if len(r.refs.loops) == 0 || r.page.Err() != nil {
		return
	}
	placeOf := make([]int32, len(r.elements))
	for at, property := range r.owned {
		placeOf[property] = int32(at)
	}
	for _, members := range r.refs.loops {
		places := make([]int32, len(members))
		for i, member := range members {
			places[i] = placeOf[member]
		}
		slices.Sort(places)
		loop := r.describeLoop(members, places)
		r.page.Doc.Loops = append(r.page.Doc.Loops, loop)
		r.page.Report(item.Diagnostic{
			Code:    item.ItemrefLoop,
			Cause:   item.CauseItemrefLoop,
			Subject: loop.Edges[0].Name,
			Message: loopMessage(loop, r.KeepLoops),
			Span:    loop.Edges[0].From.Span,
		})
		if !r.page.Spend(len(loop.Edges), 0) {
			return
		}
	}
}

// describeLoop lists the first edges among items that have these places in Reader.owned.
func (r *Reader) describeLoop(members []index, places []int32) item.Loop {
	loop := item.Loop{Items: len(members)}
	for _, from := range members {
		for _, reached := range r.intervalsOf(from) {
			first, _ := slices.BinarySearch(places, reached.from)
			for _, at := range places[first:] {
				if at >= reached.to {
					break
				}
				to := r.owned[at]
				if to == from {
					continue
				}
				if len(loop.Edges) == item.MaxLoopEdges {
					loop.More = true
					return loop
				}
				loop.Edges = append(loop.Edges, r.edgeOf(from, to))
			}
		}
	}
	return loop
}

func (r *Reader) edgeOf(from, to index) item.Edge {
	reverse := r.elements[to].names == 0
	names := r.namesOf(&r.elements[to], reverse)
	return item.Edge{From: r.itemOf(from), To: r.itemOf(to), Name: names[0].text, Reverse: reverse}
}

func loopMessage(loop item.Loop, kept bool) string {
	if kept {
		return "kept " + loop.String()
	}
	return "pruned " + loop.String()
}
