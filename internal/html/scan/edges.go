package scan

// mostEdges is enough for a tag with 32 attributes.
const mostEdges = 2 + 3*32

// Edges is room for the offsets of one tag.
type Edges [mostEdges + block + 8]int32

// List returns where each name of a tag starts and ends, and after a name that ends at "=", where the value's closing
// quote is. The first name is the tag's own, and starts at from. If plain is true, the tag has no "&", CR or NUL.
//
// It knows the forms that [TagEnd] does, with either quote. It returns nothing for other tags, may do so for any,
// and without vector code does so for all.
func (e *Edges) List(src []byte, from int) (edges []int32, plain bool) {
	if !useVector {
		return nil, false
	}
	count, plain := edgesVector(src, from, &e[0], mostEdges, '"')
	if count == 0 {
		count, plain = edgesVector(src, from, &e[0], mostEdges, '\'')
	}
	return e[:count], plain
}
