package input

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// An InputError says that an archive could not be read to its end, for a cause that may pass.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }

const skippedRecord Skip = "records that are not HTML"

var errNotArchive = errors.New("not a web archive: it has no WARC record")

func (in *Inputs) archivePages(ctx context.Context, name string, yield func(*Page) bool) bool {
	label := label(name)
	file, _, err := in.open(ctx, name)
	if err != nil {
		return yield(Failed(label, &InputError{withoutPath(err)}))
	}
	defer file.Close()
	reader := warc.NewReader(file, in.Limits.Max(limit.PageSize), in.Workers)
	record, err := reader.Next()
	if damage, ok := err.(*warc.Damage); ok && damage.Cause == warc.ErrNoRecord {
		if record, err = reader.Next(); err != io.EOF && !yield(Failed(label, damage)) {
			return false
		}
	}
	if err == io.EOF {
		err = errNotArchive
	}
	for ; err != io.EOF; record, err = reader.Next() {
		var p *Page
		if _, damaged := err.(*warc.Damage); damaged {
			p = Failed(label, err)
		} else if err != nil {
			return yield(Failed(label, &InputError{withoutPath(err)}))
		} else {
			p = in.RecordPage(label, record)
		}
		if !yield(p) {
			return false
		}
	}
	return true
}

// RecordPage returns the page in a record of an archive, or why there is none. It copies what it needs.
func (in *Inputs) RecordPage(archive string, record *warc.Record) *Page {
	switch kind := record.Type(); kind {
	case "response", "resource":
	case "warcinfo", "request", "metadata", "revisit", "conversion", "continuation":
		return Failed(archive, Skip(kind+" records"))
	default:
		return Failed(archive, Skip("records of an unknown type"))
	}
	payload := record.Payload()
	switch {
	case !payload.MayBePage:
		return Failed(archive, skippedRecord)
	case !payload.Success:
		return Failed(archive, Skip("responses with a status other than 2xx"))
	}
	label := fmt.Sprintf("%s at %v (%s)", archive, record.Place, record.Target())
	if record.TooLarge {
		return Failed(label, in.Limits.Exceeded(limit.PageSize))
	}
	p := in.newPage(label)
	p.Input = archive
	p.Record = item.Record{ID: record.ID(), Date: record.Date(), Truncated: payload.Truncated}
	p.source = payload.Source
	p.notHTML = skippedRecord
	p.raw = newBuffer(len(payload.Data))
	p.raw.Write(payload.Data)
	return p
}
