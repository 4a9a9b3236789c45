package microdata

type edge struct{ from, to int32 }

// components names each vertex's strongly connected component by one of its vertices.
func components(vertices int, edges []edge) []int32 {
	s := search{
		edges:     edges,
		following: make([]int32, len(edges)),
		vertices:  make([]vertex, vertices),
		component: make([]int32, vertices),
	}
	for v := range s.vertices {
		s.vertices[v].nextEdge = none
		s.component[v] = none
	}
	for i, e := range edges {
		s.following[i] = s.vertices[e.from].nextEdge
		s.vertices[e.from].nextEdge = int32(i)
	}
	for root := range s.vertices {
		if s.vertices[root].order == 0 {
			s.enter(int32(root))
		}
		for len(s.path) > 0 {
			s.step()
		}
	}
	return s.component
}

const none = -1

// A search is Tarjan's algorithm with an explicit stack.
type search struct {
	edges      []edge
	following  []int32 // by edge: the next from the same vertex
	vertices   []vertex
	component  []int32
	path       []int32
	unassigned []int32
	visited    int32
}

type vertex struct {
	nextEdge   int32
	order, low int32 // 0 until visited
}

func (s *search) enter(v int32) {
	s.visited++
	s.vertices[v].order = s.visited
	s.vertices[v].low = s.visited
	s.path = append(s.path, v)
	s.unassigned = append(s.unassigned, v)
}

// step follows one edge of the last vertex of the path, or leaves that vertex if it has no more.
func (s *search) step() {
	v := s.path[len(s.path)-1]
	state := &s.vertices[v]
	if state.nextEdge == none {
		s.leave(v)
		return
	}
	w := s.edges[state.nextEdge].to
	if s.vertices[w].order == 0 {
		s.enter(w) // the edge is taken up again on the way back
		return
	}
	if s.component[w] == none {
		state.low = min(state.low, s.vertices[w].low)
	}
	state.nextEdge = s.following[state.nextEdge]
}

func (s *search) leave(v int32) {
	s.path = s.path[:len(s.path)-1]
	for s.vertices[v].low == s.vertices[v].order && s.component[v] == none {
		last := len(s.unassigned) - 1
		s.component[s.unassigned[last]] = v
		s.unassigned = s.unassigned[:last]
	}
}
