package server

import (
	"io"
	"math/bits"
	"sync"
	"sync/atomic"
)

// A budget bounds the bytes that requests hold while they wait for a client or a
// worker. A buffer is charged as it grows, so a slow client holds only about what it has sent.
type budget struct {
	free  atomic.Int64
	pools [bits.UintSize]sync.Pool // by the logarithm of the size
}

const (
	smallestBuffer = 16 << 10
	largestPooled  = 4 << 20
)

// A buffer is memory from a budget. It must be released.
type buffer struct {
	budget *budget
	bytes  []byte
}

// grow makes room for n more bytes, or fails with errBusy.
func (b *buffer) grow(n int) error {
	if n <= cap(b.bytes)-len(b.bytes) {
		return nil
	}
	class := bits.Len(uint(max(len(b.bytes)+n, smallestBuffer) - 1))
	if b.budget.free.Add(-1<<class) < 0 {
		b.budget.free.Add(1 << class)
		return errBusy
	}
	var larger []byte
	if pooled, ok := b.budget.pools[class].Get().(*[]byte); ok {
		larger = *pooled
	} else {
		larger = make([]byte, 0, 1<<class)
	}
	larger = append(larger, b.bytes...)
	b.release()
	b.bytes = larger
	return nil
}

func (b *buffer) release() {
	emptied := b.bytes[:0]
	b.bytes = nil
	if size := cap(emptied); size > 0 {
		b.budget.free.Add(int64(size))
		if size <= largestPooled {
			b.budget.pools[bits.Len(uint(size-1))].Put(&emptied)
		}
	}
}

func (b *buffer) Write(p []byte) (int, error) {
	if err := b.grow(len(p)); err != nil {
		return 0, err
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

// fill reads all of r, which is said to have this many bytes, or -1.
func (b *buffer) fill(r io.Reader, expected int) error {
	// Past its first bytes, a body that goes on is trusted a good way further, which spares copying.
	const trust = 32
	for {
		if len(b.bytes) == cap(b.bytes) {
			if err := b.grow(max(min(expected-len(b.bytes), (trust-1)*len(b.bytes)), 1)); err != nil {
				return err
			}
		}
		n, err := r.Read(b.bytes[len(b.bytes):cap(b.bytes)])
		b.bytes = b.bytes[:len(b.bytes)+n]
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
