package child

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"sync"

	"github.com/itemgraph/itemgraph/internal/run/call"
)

// A frame starts with a prefix: the header's length in 4 bytes and the body's in 8, both big-endian.
const prefixSize = 12

const (
	// maxHeader is less than any four characters of text, so a page that was sent bare is not waited on as a frame.
	maxHeader = 128 << 20
	// smallFrame is the most that is gathered for one system call. The rest of a larger frame is not copied.
	smallFrame = 16 << 10
)

// inFile is the bit of a body's length which says that the body is at the start of a shared file, and not in the pipe.
const inFile = 1 << 63

var errNotFrame = errors.New("the input is not a frame of the protocol")

type frameReader struct {
	in     *bufio.Reader
	buffer bytes.Buffer // holds a header, and then its body
	unread int          // bytes of the body

	bodies   bodyFile // its file is nil unless the parent shares one
	isInFile bool     // whether this frame's body is there
}

func newFrameReader(in io.Reader) *frameReader {
	return &frameReader{in: bufio.NewReaderSize(in, smallFrame)}
}

// next decodes the header of the next frame. It returns [io.EOF] only between frames.
func (r *frameReader) next(header any) error {
	call.Empty(&r.buffer)
	var prefix [prefixSize]byte
	if _, err := io.ReadFull(r.in, prefix[:]); err != nil {
		return err
	}
	headerSize := binary.BigEndian.Uint32(prefix[:4])
	bodySize := binary.BigEndian.Uint64(prefix[4:])
	r.isInFile = r.bodies.file != nil && bodySize&inFile != 0
	if r.isInFile {
		bodySize -= inFile
	}
	if headerSize > maxHeader || bodySize > math.MaxInt {
		return errNotFrame
	}
	r.unread = int(bodySize)
	text, err := r.read(int(headerSize))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, header)
}

// body returns the frame's body, which is good until the next frame. The caller has checked its size.
func (r *frameReader) body() ([]byte, error) {
	size := r.unread
	r.unread = 0
	if r.isInFile {
		return r.bodies.start(size)
	}
	return r.read(size)
}

func (r *frameReader) skipBody() error {
	size := r.unread
	r.unread = 0
	if r.isInFile {
		return nil
	}
	_, err := r.in.Discard(size)
	return insideFrame(err)
}

func (r *frameReader) read(size int) ([]byte, error) {
	r.buffer.Grow(size)
	data := r.buffer.AvailableBuffer()[:size]
	_, err := io.ReadFull(r.in, data)
	return data, insideFrame(err)
}

func insideFrame(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// A frameWriter may be used from many goroutines.
type frameWriter struct {
	mutex sync.Mutex
	out   *bufio.Writer
}

func newFrameWriter(out io.Writer) *frameWriter {
	return &frameWriter{out: bufio.NewWriterSize(out, smallFrame)}
}

func (w *frameWriter) send(header any, body []byte) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	start := binary.BigEndian.AppendUint32(w.out.AvailableBuffer(), uint32(len(text)))
	start = binary.BigEndian.AppendUint64(start, uint64(len(body)))
	w.out.Write(append(start, text...)) // Flush returns the errors of these two
	w.out.Write(body)
	return w.out.Flush()
}
