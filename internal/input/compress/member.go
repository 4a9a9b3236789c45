package compress

import (
	"io"

	"github.com/klauspost/compress/gzip"
)

// An Input is a *bufio.Reader or a *bytes.Buffer, for each of which the gzip reader has a loop of its own.
type Input interface {
	io.Reader
	io.ByteReader
	Peek(n int) ([]byte, error)
}

// An Inflater reads one member at a time, and no byte past its end. It keeps its memory between members.
type Inflater struct {
	// Window is the most bytes back that zstd data may refer. Zero means [StreamWindow].
	Window int
	// Dictionary is for zstd members that name one. Set it before the first use.
	Dictionary []byte

	gzip gzip.Reader
	zstd zstdInflater
}

// StreamWindow is the window of data that may be of any length. It is the zstd command's own default limit.
const StreamWindow = 128 << 20

// Open starts on the member of [Gzip] or [Zstd] data that in starts with.
func (f *Inflater) Open(in Input, coding string) (io.Reader, error) {
	if coding == Zstd {
		return f.zstd.open(in, f.Window, f.Dictionary)
	}
	err := f.gzip.Reset(in)
	f.gzip.Multistream(false)
	return &f.gzip, err
}

// members reads a series of members, and leaves in its input whatever else follows them.
type members struct {
	inflater *Inflater
	input    Input
	coding   string
	current  io.Reader // nil between members
	started  bool
}

func (m *members) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if m.current == nil {
			if err := m.next(); err != nil {
				return 0, err
			}
		}
		n, err = m.current.Read(p)
		if err == io.EOF {
			m.current = nil
			err = nil
		}
	}
	return n, err
}

func (m *members) next() error {
	start, err := m.input.Peek(len(ZstdMagic))
	if err != nil && err != io.EOF {
		return err
	}
	if m.started && Detect(start) != m.coding {
		return io.EOF
	}
	member, err := m.inflater.Open(m.input, m.coding)
	if err != nil {
		return unexpected(err)
	}
	m.current = member
	m.started = true
	return nil
}

// unexpected is for a place where the data must go on.
func unexpected(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
