package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// findLoops finds the strongly connected components of the items. Their graph
// can have n² edges, so it uses one with the same paths and linear size: an
// item leads to its regions, and an item or region to what it directly holds.
func (r *Reader) findLoops() {
	edges := r.containmentEdges()
	for i, list := range r.refs.ids {
		for _, id := range list {
			if id.region != missing {
				edges = append(edges, edge{int32(i), r.regionVertex(id.region)})
			}
		}
	}
	component := components(len(r.elements)+len(r.refs.regions), edges)
	r.refs.component = component

	// Some item refers to every region, so any edge into a component comes from an item outside it.
	entered := make([]bool, len(component))
	for _, e := range edges {
		entered[component[e.to]] = entered[component[e.to]] || component[e.from] != component[e.to]
	}
	items, loopOf := make([]int32, len(component)), map[int32]int{}
	for i := range r.elements {
		if e := &r.elements[i]; e.isItem {
			e.topLevel = !entered[component[i]]
			items[component[i]]++
		}
	}
	for i := range r.elements {
		if c := component[i]; r.elements[i].isItem && items[c] > 1 {
			if _, ok := loopOf[c]; !ok {
				loopOf[c], r.refs.loops = len(r.refs.loops), append(r.refs.loops, nil)
			}
			r.refs.loops[loopOf[c]] = append(r.refs.loops[loopOf[c]], index(i))
		}
	}

	r.refs.runEnd = make([]int32, len(r.owned))
	for at := len(r.owned) - 1; at >= 0; at-- {
		if r.refs.runEnd[at] = int32(at + 1); at+1 < len(r.owned) && component[r.owned[at]] == component[r.owned[at+1]] {
			r.refs.runEnd[at] = r.refs.runEnd[at+1]
		}
	}
}

func (r *Reader) regionVertex(region int32) int32 { return int32(len(r.elements)) + region }

// containmentEdges links each region, and each item that is a property, from the innermost region or item around it.
func (r *Reader) containmentEdges() (edges []edge) {
	type holder struct {
		vertex int32
		end    html.NodeID
	}
	var open []holder
	enter := func(vertex int32, node html.NodeID, linked bool) {
		for len(open) > 0 && open[len(open)-1].end <= node {
			open = open[:len(open)-1]
		}
		if linked && len(open) > 0 {
			edges = append(edges, edge{open[len(open)-1].vertex, vertex})
		}
		open = append(open, holder{vertex, r.tree.Nodes[node].End})
	}
	regions, next := r.refs.regions, int32(0)
	for i := range r.elements {
		if e := &r.elements[i]; e.isItem {
			for ; int(next) < len(regions) && regions[next].node <= e.node; next++ {
				enter(r.regionVertex(next), regions[next].node, true)
			}
			enter(int32(i), e.node, e.isProperty())
		}
	}
	return edges
}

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
				if loop.More = len(loop.Edges) == item.MaxLoopEdges; loop.More {
					return loop
				}
				reverse := r.elements[to].names == 0
				names := r.namesOf(&r.elements[to], reverse)
				loop.Edges = append(loop.Edges, item.Edge{From: r.itemOf(from), To: r.itemOf(to), Name: names[0].text, Reverse: reverse})
			}
		}
	}
	return loop
}

func loopMessage(loop item.Loop, kept bool) string {
	if kept {
		return "kept " + loop.String()
	}
	return "pruned " + loop.String()
}
