package compress

import (
	"cmp"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// The format: https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1
const (
	descriptorAt  = len(ZstdMagic)
	singleSegment = 1 << 5 // in the descriptor: the window is the content's size, and has no byte of its own
	minWindowLog  = 10
	maxBlockLog   = 17
	maxWindowLog  = 30
	checksumSize  = 4
)

type zstdInflater struct {
	decoder  *zstd.Decoder
	frame    frame
	narrowed int // the window, if it is less than the frame asked for
}

func (z *zstdInflater) open(in Input, window int, dictionary []byte) (io.Reader, error) {
	if err := z.prepare(dictionary); err != nil {
		return nil, err
	}
	var header zstd.Header
	start, _ := in.Peek(zstd.HeaderMaxSize) // Decode says if it is too short
	if err := header.Decode(start); err != nil {
		return nil, err
	}
	z.frame = frame{input: in, left: header.HeaderSize + int(header.SkippableSize), last: header.Skippable}
	if header.HasCheckSum {
		z.frame.checksum = checksumSize
	}
	if err := z.narrow(header, cmp.Or(window, StreamWindow)); err != nil {
		return nil, err
	}
	return z, z.decoder.Reset(&z.frame)
}

func (z *zstdInflater) prepare(dictionary []byte) (err error) {
	if z.decoder != nil {
		return nil
	}
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1 << maxWindowLog)}
	if dictionary != nil {
		options = append(options, zstd.WithDecoderDicts(dictionary))
	}
	z.decoder, err = zstd.NewReader(nil, options...)
	return err
}

// narrow rewrites a header that asks for more than a window, as "zstd --long" does however little it is given.
// The decoder would allocate all that is asked for. This is sound because the window says only how much to remember:
// data that refers further back than what is remembered fails, and no checksum covers the header.
func (z *zstdInflater) narrow(header zstd.Header, window int) error {
	z.narrowed = 0
	windowLog := min(max(bits.Len(uint(window-1)), maxBlockLog), maxWindowLog)
	asked := header.WindowSize
	if header.SingleSegment {
		asked = header.FrameContentSize
	}
	if asked <= 1<<windowLog {
		return nil
	}
	rewritten := make([]byte, header.HeaderSize)
	if _, err := io.ReadFull(&z.frame, rewritten); err != nil {
		return err
	}
	if header.SingleSegment {
		rewritten[descriptorAt] &^= singleSegment
		rewritten = slices.Insert(rewritten, descriptorAt+1, 0)
	}
	rewritten[descriptorAt+1] = byte(windowLog-minWindowLog) << 3
	z.frame.header = rewritten
	z.narrowed = 1 << windowLog
	return nil
}

func (z *zstdInflater) Read(p []byte) (int, error) {
	n, err := z.decoder.Read(p)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF && z.narrowed > 0 {
		err = fmt.Errorf("%w (it may need a window of more than %d MiB)", err, z.narrowed>>20)
	}
	return n, err
}

// A frame ends a zstd stream after one frame, by following the sizes of its blocks.
type frame struct {
	header   []byte // to give before the input
	input    Input
	left     int // of the current block
	last     bool
	checksum int
}

func (f *frame) Read(p []byte) (int, error) {
	if len(f.header) > 0 {
		n := copy(p, f.header)
		f.header = f.header[n:]
		return n, nil
	}
	if f.left == 0 {
		if err := f.nextBlock(); err != nil {
			return 0, err
		}
	}
	n, err := f.input.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, unexpected(err)
}

func (f *frame) nextBlock() error {
	const headerSize, runLengthBlock = 3, 1
	if f.last {
		return io.EOF
	}
	header, err := f.input.Peek(headerSize)
	if err != nil {
		return unexpected(err)
	}
	size := int(header[0])>>3 | int(header[1])<<5 | int(header[2])<<13
	if header[0]>>1&3 == runLengthBlock {
		size = 1
	}
	f.left = headerSize + size
	f.last = header[0]&1 != 0
	if f.last {
		f.left += f.checksum
	}
	return nil
}
