package input

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// An InputError says that an archive could not be read to its end, for a cause that may pass.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }

var errNotArchive = errors.New("not a web archive: it has no WARC record")

func (in *Inputs) archivePages(ctx context.Context, name string, yield func(*Page) bool) bool {
	label := label(name)
	file, _, err := in.open(ctx, name)
	if err != nil {
		return yield(failed(label, &InputError{withoutPath(err)}))
	}
	defer file.Close()
	reader := warc.NewReader(file, in.Limits.Max(limit.PageSize), in.Workers)
	record, err := reader.Next()
	if damage, ok := err.(*warc.Damage); ok && damage.Cause == warc.ErrNoRecord {
		if record, err = reader.Next(); err != io.EOF && !yield(failed(label, damage)) {
			return false
		}
	}
	if err == io.EOF {
		err = errNotArchive
	}
	for ; err != io.EOF; record, err = reader.Next() {
		var p *Page
		if _, damaged := err.(*warc.Damage); damaged {
			p = failed(label, err)
		} else if err != nil {
			return yield(failed(label, &InputError{withoutPath(err)}))
		} else {
			p = in.recordPage(label, record)
		}
		if !yield(p) {
			return false
		}
	}
	return true
}

func (in *Inputs) recordPage(archive string, record *warc.Record) *Page {
	switch kind := record.Type(); kind {
	case "response", "resource":
	case "warcinfo", "request", "metadata", "revisit", "conversion", "continuation":
		return failed(archive, Skip(kind+" records"))
	default:
		return failed(archive, Skip("records of an unknown type"))
	}
	payload := record.Payload()
	switch {
	case !payload.HTML:
		return failed(archive, Skip("records that are not HTML"))
	case !payload.Success:
		return failed(archive, Skip("responses with a status other than 2xx"))
	}
	label := fmt.Sprintf("%s at %v (%s)", archive, record.Place, record.Target())
	if record.TooLarge {
		return failed(label, in.Limits.Exceeded(limit.PageSize))
	}
	p := &Page{Label: label, Address: record.Target(), Encoding: in.Encoding, Record: item.Record{ID: record.ID(), Date: record.Date()}}
	p.setCharset(payload.Charset)
	p.buffer = body.NewBuffer()
	p.buffer.Grow(max(len(payload.Data), commonPageSize))
	p.buffer.Write(payload.Data)
	p.load = func(_ context.Context, p *Page) error {
		if !payload.Encoded() {
			return nil
		}
		sent := p.buffer
		defer body.Release(sent)
		payload.Data, p.buffer = sent.Bytes(), body.NewBuffer()
		return payload.Decode(p.buffer, in.Limits)
	}
	return p
}
