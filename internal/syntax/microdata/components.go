package microdata

type edge struct{ from, to int32 }

// components names each vertex's strongly connected component by one of its
// vertices. It is Tarjan's algorithm with an explicit stack.
func components(vertices int, edges []edge) []int32 {
	const none = -1
	type vertex struct {
		nextEdge   int32
		order, low int32 // 0 until visited
	}
	state, component, following := make([]vertex, vertices), make([]int32, vertices), make([]int32, len(edges))
	for v := range state {
		state[v].nextEdge, component[v] = none, none
	}
	for i, e := range edges {
		following[i], state[e.from].nextEdge = state[e.from].nextEdge, int32(i)
	}

	var path, unassigned []int32
	visited := int32(0)
	visit := func(v int32) {
		visited++
		state[v].order, state[v].low = visited, visited
		path, unassigned = append(path, v), append(unassigned, v)
	}
	for root := range state {
		if state[root].order == 0 {
			visit(int32(root))
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			s := &state[v]
			if s.nextEdge != none {
				w := edges[s.nextEdge].to
				if state[w].order == 0 {
					visit(w) // the edge is taken up again on the way back
					continue
				}
				if component[w] == none {
					s.low = min(s.low, state[w].low)
				}
				s.nextEdge = following[s.nextEdge]
				continue
			}
			path = path[:len(path)-1]
			for s.low == s.order && component[v] == none {
				component[unassigned[len(unassigned)-1]] = v
				unassigned = unassigned[:len(unassigned)-1]
			}
		}
	}
	return component
}
