package input

import (
	"cmp"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/dump"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/limit"
)

const skippedLine Skip = "lines whose html is not HTML"

// escapedGrowth is how many times longer a page can be in JSON: six bytes of escape stand for two of UTF-8.
const escapedGrowth = 3

// dumpPages yields a page for each line of a dump. The workers parse them.
func (in *Inputs) dumpPages(source root, file io.Reader, yield func(*Page) bool) bool {
	maxPage := in.Limits.Max(limit.PageSize)
	gauge := compress.NewGauge(file, maxPage)
	lines := dump.NewReader(gauge.Bound(compress.NewReader(gauge)), escapedGrowth*maxPage)
	for {
		line := newBuffer(commonPageSize)
		err := lines.Next(line)
		p := in.newPage(fmt.Sprintf("%s line %d", source.label, lines.Line))
		p.raw = line
		switch err {
		case nil:
			p.Encoding = dump.Encoding
			p.notHTML = skippedLine
			p.decode = func(p *Page) error { return p.decodeLine(source.base) }
		case dump.ErrLong:
			p.err = in.Limits.Exceeded(limit.PageSize)
		case io.EOF:
			p.Release()
			return true
		default:
			p.err = NewInputError(err)
			return yield(p)
		}
		if !yield(p) {
			return false
		}
	}
}

// decodeLine replaces a line of a dump by its page. The base is the address of a page that has none.
func (p *Page) decodeLine(base string) error {
	line := p.raw
	defer unpack.Release(line)
	p.raw = newBuffer(line.Len())
	address, err := dump.Parse(p.raw, line.Bytes())
	address = fetch.Redact(address)
	p.Name = p.Label // one address can be on many lines
	p.source.Address = cmp.Or(address, base)
	if address != "" {
		p.Label = fmt.Sprintf("%s (%.2000s)", p.Label, address)
	}
	return err
}
