package compress

import (
	"fmt"
	"io"
)

// maxRatio is about the most that deflate can reach, and far more than any crawl does. It bounds the work on a file by
// the file's size, where zstd and bzip2 could make gigabytes of a few kilobytes.
const maxRatio = 1000

// ErrBomb is the error of a file that inflates as only a bomb does.
var ErrBomb = fmt.Errorf("refused as a compression bomb: it inflates more than %d times", maxRatio)

// A Gauge reads a file of any length, and counts its bytes to compare them with what they inflate to.
type Gauge struct {
	file      io.Reader
	read      int64
	allowance int64
}

// NewGauge returns a gauge that allows any ratio for a few pages of the largest size.
func NewGauge(file io.Reader, maxPage int) *Gauge {
	const pages, least = 4, 16 << 20
	return &Gauge{file: file, allowance: max(pages*int64(maxPage), least)}
}

func (g *Gauge) Read(p []byte) (int, error) {
	n, err := g.file.Read(p)
	g.read += int64(n)
	return n, err
}

// Bound returns content that is made from the gauge's bytes. It ends in [ErrBomb] if it outgrows them.
func (g *Gauge) Bound(content io.Reader) io.Reader { return &bounded{gauge: g, content: content} }

type bounded struct {
	gauge   *Gauge
	content io.Reader
	given   int64
}

func (b *bounded) Read(p []byte) (int, error) {
	if b.given > b.gauge.allowance+maxRatio*b.gauge.read {
		return 0, ErrBomb
	}
	n, err := b.content.Read(p)
	b.given += int64(n)
	return n, err
}
