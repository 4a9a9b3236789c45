package body

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// Codings is the value of an Accept-Encoding header for all that [Read] undoes.
const Codings = "gzip, deflate, br, zstd"

// ErrCoding is the error for a content coding outside [Codings].
var ErrCoding = errors.New("unsupported content encoding")

// Each coding takes a window of memory, so a header cannot ask for many.
const (
	maxCodings    = 2
	maxZstdWindow = 32 << 20
)

// The first bytes of compressed data.
const (
	GzipMagic = "\x1F\x8B\x08"
	ZstdMagic = "\x28\xB5\x2F\xFD"
)

// Coding returns the content coding that data starts with: "gzip", "zstd" or "".
func Coding(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte(GzipMagic)):
		return "gzip"
	case bytes.HasPrefix(data, []byte(ZstdMagic)), len(data) > 3 && data[0]&0xF0 == 0x50 && string(data[1:4]) == "\x2A\x4D\x18":
		return "zstd" // the second form is a skippable frame
	}
	return ""
}

var (
	gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}
	zstdReaders = sync.Pool{New: func() any {
		reader, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		return reader
	}}
)

func decompress(r io.Reader, coding string) (decoded io.Reader, release func(), err error) {
	release = func() {}
	switch coding {
	case "", "identity":
		return r, release, nil
	case "gzip", "x-gzip":
		reader := gzipReaders.Get().(*gzip.Reader)
		decoded, release, err = reader, func() { gzipReaders.Put(reader) }, reader.Reset(r)
	case "zstd":
		reader := zstdReaders.Get().(*zstd.Decoder)
		// Hiding the reader's type keeps the decoder from inflating a whole buffer at once, past any limit.
		decoded, release, err = reader, func() { zstdReaders.Put(reader) }, reader.Reset(struct{ io.Reader }{r})
	case "br":
		decoded = brotli.NewReader(r)
	case "deflate":
		decoded, err = inflate(bufio.NewReader(r))
	default:
		return nil, nil, fmt.Errorf("%w: %.60q", ErrCoding, coding)
	}
	if err != nil {
		return nil, nil, damaged(coding, err)
	}
	return codingReader{decoded, coding}, release, nil
}

// inflate reads "deflate" with or without the zlib header that it ought to have, as browsers do.
func inflate(r *bufio.Reader) (io.Reader, error) {
	if start, _ := r.Peek(2); len(start) == 2 && start[0]&0x0F == 8 && (int(start[0])<<8|int(start[1]))%31 == 0 {
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}

// A codingReader names the coding in its errors.
type codingReader struct {
	io.Reader
	coding string
}

func (r codingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && err != io.EOF {
		err = damaged(r.coding, err)
	}
	return n, err
}

func damaged(coding string, err error) error {
	return fmt.Errorf("cannot undo %s compression: %w", coding, err)
}

// NewWriter compresses with "gzip" or "zstd", or with "" not at all. Close does not close w.
func NewWriter(w io.Writer, coding string) io.WriteCloser {
	switch coding {
	case "gzip":
		return gzip.NewWriter(w)
	case "zstd":
		writer, _ := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
		return writer
	}
	return nopCloser{w}
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// Extensions gives the file name extension of each coding that [NewWriter] knows.
var Extensions = map[string]string{"gzip": ".gz", "zstd": ".zst"}

// CutExtension removes a compression extension from a file's name, and returns the coding that it stands for.
func CutExtension(name string) (stem, coding string) {
	for coding, extension := range Extensions {
		if cut := len(name) - len(extension); cut >= 0 && strings.EqualFold(name[cut:], extension) {
			return name[:cut], coding
		}
	}
	return name, ""
}
