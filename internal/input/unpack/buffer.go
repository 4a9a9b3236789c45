package unpack

import (
	"bytes"
	"io"
	"sync"

	"github.com/itemgraph/itemgraph/limit"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// NewBuffer returns an empty buffer to pass to [Release] later.
func NewBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

// Release takes back a buffer, or nil.
func Release(b *bytes.Buffer) {
	const maxKept = 8 << 20
	if b != nil && b.Cap() <= maxKept {
		b.Reset()
		buffers.Put(b)
	}
}

// Read fills an empty buffer with raw bytes. It stops at the page size limit.
func Read(dst *bytes.Buffer, r io.Reader, limits limit.Set) error {
	limited := io.LimitReader(inPieces{r}, int64(limits.Max(limit.PageSize))+1)
	if _, err := dst.ReadFrom(limited); err != nil {
		return err
	}
	return limits.Check(limit.PageSize, dst.Len())
}

// inPieces keeps each system call short. During a long one, Go's scheduler wakes another thread to take its place.
type inPieces struct{ reader io.Reader }

func (r inPieces) Read(p []byte) (int, error) { return r.reader.Read(p[:min(len(p), 64<<10)]) }
