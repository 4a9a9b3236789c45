package unpack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http/httputil"
)

// joinChunks undoes the chunked coding. If that fails from the start, the crawler has already undone it.
func (p *Page) joinChunks() error {
	joined := NewBuffer()
	_, err := joined.ReadFrom(httputil.NewChunkedReader(bytes.NewReader(p.Bytes)))
	if err != nil && joined.Len() == 0 {
		Release(joined)
		return nil
	}
	p.replace(joined)
	p.Truncated = errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !p.Truncated {
		return fmt.Errorf("cannot join the body's chunks: %w", err)
	}
	return nil
}
