package child

import (
	"fmt"
	"io"
	"os"
)

// A bodyFile is one that the parent writes bodies in. It is mapped, which spares a copy of each.
type bodyFile struct {
	file   *os.File
	mapped []byte
}

// start returns the first bytes of the file, which are good until the next call.
func (b *bodyFile) start(size int) ([]byte, error) {
	// Reading a mapping past its file's end would kill the process.
	info, err := b.file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < int64(size) {
		return nil, io.ErrUnexpectedEOF
	}
	if len(b.mapped) < size {
		const least = 2 << 20 // so that few bodies need a new mapping
		b.mapped, err = remap(b.file, b.mapped, max(size, least))
		if err != nil {
			return nil, fmt.Errorf("mapping %s: %w", b.file.Name(), err)
		}
	}
	return b.mapped[:size:size], nil
}
