// Package arena hands out small strings and slices from a few large allocations.
//
// Memory that was handed out is never reused, so a result may keep it. The zero
// value of each type is ready to use; start each result with a new one.
package arena

import "strings"

// Chunks grow with use, so that a small result holds little spare memory.
const (
	firstStringChunk = 256
	maxStringChunk   = 4 << 10
	firstSliceChunk  = 8
	maxSliceChunk    = 32
)

// Strings makes strings.
type Strings struct{ chunk strings.Builder }

// Of returns a string with these bytes.
func (a *Strings) Of(b []byte) string {
	if size := a.chunk.Cap(); len(b) > size-a.chunk.Len() {
		size = min(max(2*size, firstStringChunk), maxStringChunk)
		if len(b) > size/2 {
			return string(b)
		}
		a.chunk.Reset()
		a.chunk.Grow(size)
	}
	from := a.chunk.Len()
	a.chunk.Write(b)
	return a.chunk.String()[from:]
}

// Slices makes slices of T.
type Slices[T any] struct {
	free  []T
	chunk int
}

// Reserve prepares for exactly n elements.
func (a *Slices[T]) Reserve(n int) { a.free = make([]T, n) }

// Make returns n zero elements, or nil for none. Appending to them makes a copy.
func (a *Slices[T]) Make(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(a.free) {
		a.chunk = min(max(2*a.chunk, firstSliceChunk), maxSliceChunk)
		a.Reserve(max(n, a.chunk))
	}
	made := a.free[:n:n]
	a.free = a.free[n:]
	return made
}

// New returns a pointer to a zero element.
func (a *Slices[T]) New() *T { return &a.Make(1)[0] }

// Clone returns a copy of s.
func (a *Slices[T]) Clone(s []T) []T {
	made := a.Make(len(s))
	copy(made, s)
	return made
}
