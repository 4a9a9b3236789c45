package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/limit"
)

// A Range is the place of one record in an archive, as an index gives it.
type Range struct {
	Archive        string // a path or a URL
	Offset, Length int64
}

// RangePage returns the page in a record, for which no more of the archive is read.
func (in *Inputs) RangePage(r Range) *Page {
	p := in.newPage(fmt.Sprintf("%s at offset %d", Label(r.Archive), r.Offset))
	if r.Length > int64(in.Limits.Max(limit.PageSize)) {
		return Failed(p.Label, in.Limits.Exceeded(limit.PageSize))
	}
	if fetch.Is(r.Archive) {
		p.Remote = r.Archive
	}
	p.fetch = func(ctx context.Context, p *Page) error {
		p.raw = newBuffer(int(r.Length) + bytes.MinRead)
		if p.Remote != "" {
			return in.Client.Range(ctx, fetch.Request{URL: r.Archive}, r.Offset, r.Length, p.raw)
		}
		return r.readFile(p.raw)
	}
	p.decode = in.decodeRecord
	return p
}

func (r Range) readFile(dst *bytes.Buffer) error {
	file, err := os.Open(r.Archive)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyN(dst, io.NewSectionReader(file, r.Offset, r.Length), r.Length)
	if err == io.EOF {
		return fetch.ErrPastEnd
	}
	return err
}

// decodeRecord turns a page whose raw bytes are a record into the page of that record.
func (in *Inputs) decodeRecord(p *Page) error {
	record, err := warc.NewReader(bytes.NewReader(p.raw.Bytes()), in.Limits.Max(limit.PageSize), 1).Next()
	if damage, ok := errors.AsType[*warc.Damage](err); ok {
		return fmt.Errorf("the range holds no whole record: %w", damage.Cause)
	} else if err != nil {
		return fmt.Errorf("the range holds no record: %w", err)
	}
	inner := in.RecordPage(p.Label, record)
	inner.Label = fmt.Sprintf("%s (%s)", p.Label, record.Target())
	inner.Input = p.Input
	inner.ListCells = p.ListCells
	inner.Listed = true
	inner.Record.Listed = true
	unpack.Release(p.raw)
	*p = *inner
	return p.err
}
