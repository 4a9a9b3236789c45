package warc

import (
	"bytes"
	"encoding/binary"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// A codec is the compression of an archive.
type codec struct {
	coding     string
	magic      string // of each member
	dictionary []byte
}

func newCodec(coding string, raw *window) *codec {
	if coding == compress.Gzip {
		return &codec{coding: coding, magic: compress.GzipMagic}
	}
	return &codec{coding: coding, magic: compress.ZstdMagic, dictionary: readDictionary(raw)}
}

func (c *codec) newInflater() *compress.Inflater { return &compress.Inflater{Dictionary: c.dictionary} }

// A .warc.zst file may start with a skippable frame that holds its dictionary, itself perhaps compressed.
//
// https://iipc.github.io/warc-specifications/specifications/warc-zstd/
const (
	dictionaryMagic = "\x5D\x2A\x4D\x18"
	maxDictionary   = 16 << 20
)

// HasDictionary reports whether a file starts as only an archive with a dictionary does.
func HasDictionary(start []byte) bool { return bytes.HasPrefix(start, []byte(dictionaryMagic)) }

// readDictionary returns the file's dictionary. Without a good one, the frames that need it are reported as damaged.
func readDictionary(raw *window) []byte {
	start := raw.peek(8)
	if len(start) < 8 || !HasDictionary(start) {
		return nil
	}
	end := 8 + int(min(binary.LittleEndian.Uint32(start[4:]), maxDictionary))
	data := raw.peek(end)
	data = data[8:min(end, len(data))]
	var dictionary bytes.Buffer
	if err := compress.Decode(&dictionary, data, compress.Detect(data), maxDictionary); err != nil {
		return nil
	}
	return dictionary.Bytes()
}
