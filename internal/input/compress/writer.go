package compress

import (
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// NewWriter compresses with [Gzip] or [Zstd], or with "" not at all. Close does not close w.
func NewWriter(w io.Writer, coding string) io.WriteCloser {
	switch coding {
	case Gzip:
		return gzip.NewWriter(w)
	case Zstd:
		// Only an option that is not valid could fail.
		writer, _ := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
		return writer
	}
	return nopCloser{w}
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
