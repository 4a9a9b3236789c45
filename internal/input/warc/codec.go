package warc

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/limit"
)

// An input is a *bufio.Reader or a *bytes.Buffer, for each of which the gzip reader has a loop of its own.
type input interface {
	io.Reader
	io.ByteReader
	Peek(n int) ([]byte, error)
}

// An inflater reads one member at a time, and no byte past its end.
type inflater interface {
	open(input) (io.Reader, error)
}

type codec struct {
	magic       string
	newInflater func() inflater
}

func newCodec(coding string, raw *window) *codec {
	if coding == "gzip" {
		return &codec{body.GzipMagic, func() inflater { return new(gzipInflater) }}
	}
	dictionary := readDictionary(raw)
	return &codec{body.ZstdMagic, func() inflater { return &zstdInflater{dictionary: dictionary} }}
}

type gzipInflater struct{ reader gzip.Reader }

func (g *gzipInflater) open(in input) (io.Reader, error) {
	err := g.reader.Reset(in)
	g.reader.Multistream(false)
	return &g.reader, err
}

// A .warc.zst file may start with a skippable frame that holds its dictionary, itself perhaps compressed.
//
// https://iipc.github.io/warc-specifications/specifications/warc-zstd/
const (
	dictionaryMagic = "\x5D\x2A\x4D\x18"
	maxDictionary   = 16 << 20
)

// readDictionary returns the file's dictionary. Without a good one, the frames that need it are reported as damaged.
func readDictionary(raw *window) []byte {
	start := raw.peek(8)
	if len(start) < 8 || string(start[:4]) != dictionaryMagic {
		return nil
	}
	end := 8 + int(min(binary.LittleEndian.Uint32(start[4:]), maxDictionary))
	data := raw.peek(end)
	data = data[8:min(end, len(data))]
	var dictionary bytes.Buffer
	if body.Read(&dictionary, bytes.NewReader(data), body.Coding(data), limit.Set{PageSize: maxDictionary}) != nil {
		return nil
	}
	return dictionary.Bytes()
}

type zstdInflater struct {
	dictionary []byte
	decoder    *zstd.Decoder
}

func (z *zstdInflater) open(in input) (_ io.Reader, err error) {
	if z.decoder == nil {
		options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128 << 20)}
		if z.dictionary != nil {
			options = append(options, zstd.WithDecoderDicts(z.dictionary))
		}
		if z.decoder, err = zstd.NewReader(nil, options...); err != nil {
			return nil, err
		}
	}
	var header zstd.Header
	start, _ := in.Peek(zstd.HeaderMaxSize)
	if err := header.Decode(start); err != nil {
		return nil, err
	}
	f := &frame{input: in, left: header.HeaderSize + int(header.SkippableSize), last: header.Skippable}
	if header.HasCheckSum {
		f.checksum = 4
	}
	return z.decoder, z.decoder.Reset(f)
}

// A frame ends a zstd stream after one frame, by following the sizes of its blocks.
//
// https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.2
type frame struct {
	input    input
	left     int // of the current block
	last     bool
	checksum int
}

func (f *frame) Read(p []byte) (int, error) {
	if f.left == 0 {
		if f.last {
			return 0, io.EOF
		}
		header, err := f.input.Peek(3)
		if err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		const runLengthBlock = 1
		size := int(header[0])>>3 | int(header[1])<<5 | int(header[2])<<13
		if header[0]>>1&3 == runLengthBlock {
			size = 1
		}
		if f.left, f.last = len(header)+size, header[0]&1 != 0; f.last {
			f.left += f.checksum
		}
	}
	n, err := f.input.Read(p[:min(len(p), f.left)])
	if f.left -= n; err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
