package compress

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

var inflaters = sync.Pool{New: func() any { return new(Inflater) }}

// Decode undoes a coding, and appends at most limit bytes of the result to dst. After an error dst has what came
// before it. Bytes that follow the compressed data are ignored, as they are in browsers.
func Decode(dst *bytes.Buffer, data []byte, coding string, limit int) error {
	inflater := inflaters.Get().(*Inflater)
	defer inflaters.Put(inflater)
	inflater.Window = limit // nothing can refer to before the start
	decoded, err := open(inflater, bytes.NewBuffer(data), coding)
	if err == nil {
		_, err = dst.ReadFrom(io.LimitReader(decoded, int64(limit)))
	}
	return damaged(coding, err)
}

func open(inflater *Inflater, in Input, coding string) (io.Reader, error) {
	switch coding {
	case Gzip, Zstd:
		return &members{inflater: inflater, input: in, coding: coding}, nil
	case Brotli:
		return brotli.NewReader(in), nil
	case Bzip2:
		return bzip2.NewReader(in), nil
	case Deflate:
		if hasZlibHeader(in) {
			return zlib.NewReader(in)
		}
		return flate.NewReader(in), nil // browsers do without the header too
	}
	return in, nil
}

func hasZlibHeader(in Input) bool {
	start, _ := in.Peek(2)
	return len(start) == 2 && start[0]&0x0F == 8 && (int(start[0])<<8|int(start[1]))%31 == 0
}

func damaged(coding string, err error) error {
	if err == nil || err == io.EOF {
		return err
	}
	return fmt.Errorf("cannot undo %s compression: %w", coding, err)
}

// IsCorruption reports whether an error shows that bytes of compressed data were changed. The change may lie anywhere
// before the error, so what the member has given until then may be wrong. A cut is no corruption.
func IsCorruption(err error) bool {
	_, badDeflate := errors.AsType[flate.CorruptInputError](err)
	_, badBzip2 := errors.AsType[bzip2.StructuralError](err)
	return badDeflate || badBzip2 || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zstd.ErrCRCMismatch)
}

// NewReader returns the content of a file of any length, undoing the coding that [Detect] finds in it, if any.
func NewReader(file io.Reader) io.Reader {
	return &stream{input: bufio.NewReaderSize(file, 64<<10)}
}

// NewCodedReader is [NewReader] for data whose coding is known.
func NewCodedReader(data io.Reader, coding string) io.Reader {
	return &stream{input: bufio.NewReaderSize(data, 16<<10), coding: coding}
}

type stream struct {
	input   *bufio.Reader
	coding  string
	decoded io.Reader // nil until the first read
}

func (s *stream) Read(p []byte) (int, error) {
	if s.decoded == nil {
		if err := s.start(); err != nil {
			return 0, err
		}
	}
	n, err := s.decoded.Read(p)
	if s.coding == "" {
		return n, err
	}
	if err == io.EOF {
		err = s.checkRest()
	}
	return n, damaged(s.coding, err)
}

func (s *stream) start() error {
	magic, err := s.input.Peek(MagicLength)
	if err != nil && err != io.EOF {
		return err
	}
	s.coding = cmp.Or(s.coding, Detect(magic))
	decoded, err := open(new(Inflater), s.input, s.coding)
	if err != nil {
		return damaged(s.coding, err)
	}
	s.decoded = decoded
	return nil
}

var errRest = errors.New("other data follows it")

// checkRest allows only padding after the last member. Anything else may be a member that has lost its start.
func (s *stream) checkRest() error {
	for {
		c, err := s.input.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 && c != '\r' && c != '\n' {
			return errRest
		}
	}
}
