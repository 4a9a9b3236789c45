package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// An InputError says that an input with many pages could not be read to its end, for a cause that may pass.
type InputError struct{ Err error }

func (e *InputError) Error() string {
	if compress.IsCorruption(e.Err) || errors.Is(e.Err, zip.ErrChecksum) {
		return e.Err.Error() + "; " + warc.EarlierDataUntrusted
	}
	return e.Err.Error()
}

func (e *InputError) Unwrap() error { return e.Err }

// NewInputError wraps a cause, without the path in it, since messages name the input themselves.
func NewInputError(cause error) error { return &InputError{withoutPath(cause)} }

// Unread returns the page that stands for the rest of an input, which cannot be read.
func Unread(label string, err error) *Page { return Failed(label, NewInputError(err)) }

const skippedRecord Skip = "records that are not HTML"

var errNotArchive = errors.New("not a web archive: it has no WARC or ARC record")

func (in *Inputs) archivePages(label string, file io.Reader, yield func(*Page) bool) bool {
	reader := warc.NewReader(file, in.Limits.Max(limit.PageSize), in.Workers)
	record, err := reader.Next()
	if damage, ok := err.(*warc.Damage); ok && damage.Cause == warc.ErrNoRecord {
		// It is a damaged archive only if a record follows.
		record, err = reader.Next()
		if err != io.EOF && !yield(Failed(label, damage)) {
			return false
		}
	}
	if err == io.EOF {
		err = errNotArchive
	}
	for ; err != io.EOF; record, err = reader.Next() {
		var p *Page
		switch err.(type) {
		case nil:
			p = in.RecordPage(label, record)
		case *warc.Damage:
			p = Failed(label, err)
		default:
			return yield(Unread(label, err))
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
	case !payload.MayBePage, record.TooLarge && payload.Source.Unlabelled:
		return Failed(archive, skippedRecord)
	case !payload.Success:
		return Failed(archive, Skip("responses with a status other than 2xx"))
	}
	p := in.newPage(fmt.Sprintf("%s at %v (%s)", archive, record.Place, payload.Source.Address))
	p.Input = archive
	p.Record = item.Record{ID: record.ID(), Date: record.Date(), Truncated: payload.Truncated}
	if record.TooLarge {
		p.err = in.Limits.Exceeded(limit.PageSize)
		return p
	}
	p.source = payload.Source
	p.notHTML = skippedRecord
	p.raw = newBuffer(len(payload.Data))
	p.raw.Write(payload.Data)
	return p
}
