package crawl

import (
	"bytes"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
)

// A queue holds URLs, first in and first out. Those of a site have much in common, so the middle of a long queue is
// kept deflated. Nothing here can fail, since it all happens in memory.
type queue struct {
	first  string   // lines
	middle [][]byte // blocks of lines
	last   bytes.Buffer

	deflater *flate.Writer // made for the first block
}

const blockSize = 256 << 10

func (q *queue) isEmpty() bool { return q.first == "" && len(q.middle) == 0 && q.last.Len() == 0 }

// push takes a URL that parses, and so has no line break.
func (q *queue) push(url string) {
	q.last.WriteString(url)
	q.last.WriteByte('\n')
	if q.last.Len() < blockSize {
		return
	}
	if q.deflater == nil {
		q.deflater, _ = flate.NewWriter(nil, flate.DefaultCompression)
	}
	var block bytes.Buffer
	q.deflater.Reset(&block)
	_, _ = q.last.WriteTo(q.deflater)
	_ = q.deflater.Close()
	q.middle = append(q.middle, bytes.Clone(block.Bytes()))
}

func (q *queue) pop() (url string) {
	switch {
	case q.first != "":
	case len(q.middle) > 0:
		lines, _ := io.ReadAll(flate.NewReader(bytes.NewReader(q.middle[0])))
		q.first = string(lines)
		q.middle[0] = nil
		q.middle = q.middle[1:]
	default:
		q.first = q.last.String()
		q.last.Reset()
	}
	url, q.first, _ = strings.Cut(q.first, "\n")
	return strings.Clone(url) // its page would keep the whole block
}
