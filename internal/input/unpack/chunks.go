package unpack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http/httputil"
)

// joinChunks undoes the chunked coding. If that fails from the start, the crawler has already undone it.
func (c *Content) joinChunks() error {
	joined := NewBuffer()
	_, err := joined.ReadFrom(httputil.NewChunkedReader(bytes.NewReader(c.Bytes)))
	if err != nil && joined.Len() == 0 {
		Release(joined)
		return nil
	}
	c.replace(joined)
	c.Truncated = errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !c.Truncated {
		return fmt.Errorf("cannot join the body's chunks: %w", err)
	}
	return nil
}
