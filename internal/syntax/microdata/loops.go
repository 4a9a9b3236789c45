package microdata

import "github.com/itemgraph/itemgraph/internal/html"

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
	r.refs.component = components(len(r.elements)+len(r.refs.regions), edges)
	r.findTopLevel(edges)
	r.listLoops()
	r.findRuns()
}

// findTopLevel marks the items of the components that no edge leads into.
// Some item refers to every region, so any edge into a component comes from an item outside it.
func (r *Reader) findTopLevel(edges []edge) {
	component := r.refs.component
	entered := make([]bool, len(component))
	for _, e := range edges {
		if component[e.from] != component[e.to] {
			entered[component[e.to]] = true
		}
	}
	for i := range r.elements {
		e := &r.elements[i]
		e.topLevel = e.isItem && !entered[component[i]]
	}
}

// listLoops lists the items of each component that has several.
func (r *Reader) listLoops() {
	component := r.refs.component
	sizes := make([]int32, len(component))
	for i := range r.elements {
		if r.elements[i].isItem {
			sizes[component[i]]++
		}
	}
	loopOf := map[int32]int{}
	for i := range r.elements {
		if !r.elements[i].isItem || sizes[component[i]] < 2 {
			continue
		}
		loop, known := loopOf[component[i]]
		if !known {
			loop = len(r.refs.loops)
			loopOf[component[i]] = loop
			r.refs.loops = append(r.refs.loops, nil)
		}
		r.refs.loops[loop] = append(r.refs.loops[loop], index(i))
	}
}

// findRuns lets pruning pass over neighbouring properties of one loop in a single step.
func (r *Reader) findRuns() {
	component := r.refs.component
	runEnd := make([]int32, len(r.owned))
	for at := len(r.owned) - 1; at >= 0; at-- {
		runEnd[at] = int32(at + 1)
		if at+1 < len(r.owned) && component[r.owned[at]] == component[r.owned[at+1]] {
			runEnd[at] = runEnd[at+1]
		}
	}
	r.refs.runEnd = runEnd
}

func (r *Reader) regionVertex(region int32) int32 { return int32(len(r.elements)) + region }

// containmentEdges links each region, and each item that is a property,
// from the innermost region or item around it.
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
	regions := r.refs.regions
	next := int32(0)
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
