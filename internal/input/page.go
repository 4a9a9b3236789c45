package input

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Page is one page, or one thing that was met in its place. It is got in two steps: [Page.Fetch] waits for its raw
// bytes, and [Page.Load] does the work of unpacking them.
type Page struct {
	Label  string // names it in messages
	Input  string // what was asked for: its path, its URL before redirects, its line of a dump, or its archive
	Remote string // its URL, if Fetch waits for the network
	Listed bool   // a line asked for this one page, so a table has a row for it even if it is skipped

	ListCells []string // of the row that asked for it, in the order of [Inputs.ListColumns]

	// These are complete after Load.
	Address  string
	Name     string // tells it apart where Address does not
	Encoding string
	XHTML    bool
	Record   item.Record
	Reply    Reply // if it was fetched over HTTP

	fetch    func(context.Context, *Page) error // sets raw and source; nil once it has run, or if they are set
	decode   func(*Page) error                  // if set, runs before unpacking, and may replace raw and source
	done     func()                             // if set, is called by Release
	err      error
	raw      *bytes.Buffer
	source   unpack.Source
	limits   limit.Set
	base     string // if set, wins over any other address
	notHTML  Skip   // if set, stands in for the error of what is not HTML
	unpacked unpack.Content

	loaded    bool
	mayBeJSON bool
	probing   bool // see [Inputs.probe]
}

// A Skip is the error of something in a folder or archive that is not a page. It is a plural noun, for a count.
type Skip string

func (s Skip) Error() string { return string(s) }

// Failed returns a page that only has an error, which may be a [Skip].
func Failed(label string, err error) *Page { return &Page{Label: label, Input: label, err: err} }

// newPage returns a page that still needs its bytes, or a way to fetch them.
func (in *Inputs) newPage(label string) *Page {
	return &Page{Label: label, Input: label, Encoding: in.Encoding, limits: in.Limits}
}

// Fetch gets the page's raw bytes, if that has not been done. Load returns its error.
func (p *Page) Fetch(ctx context.Context) {
	if fetch := p.fetch; fetch != nil {
		p.fetch = nil
		p.err = fetch(ctx, p)
	}
}

// Err returns the error that the page has so far. Before Fetch, that is the one that it was found with.
func (p *Page) Err() error { return p.err }

// Size returns the raw bytes that the page holds, between Fetch and Release.
func (p *Page) Size() int {
	if p.raw == nil {
		return 0
	}
	return p.raw.Len()
}

// Load returns the page's bytes, which are good until Release. It does its work only once.
func (p *Page) Load(ctx context.Context) ([]byte, error) {
	if p.loaded {
		return p.unpacked.Bytes, withoutPath(p.err)
	}
	p.Fetch(ctx)
	if p.err == nil && p.decode != nil {
		p.err = p.decode(p)
	}
	if p.err == nil {
		p.err = p.unpack()
	}
	p.loaded = true
	return p.unpacked.Bytes, withoutPath(p.err)
}

func (p *Page) unpack() error {
	p.source.Encoding = p.Encoding
	p.source.MayBeJSON = p.mayBeJSON
	page, err := unpack.Bytes(p.raw.Bytes(), p.source, p.limits)
	if other, ok := errors.AsType[*sniff.NotHTMLError](err); ok && p.notHTML != "" && other.Format != sniff.Archive {
		return p.notHTML
	} else if err != nil {
		return err
	}
	p.unpacked = page
	p.Address = cmp.Or(p.base, page.Address)
	p.Encoding = page.Encoding
	p.XHTML = page.XHTML
	p.Record.Truncated = p.Record.Truncated || page.Truncated
	return nil
}

// LostScripts is [unpack.Content.LostScripts], after Load.
func (p *Page) LostScripts() bool { return p.unpacked.LostScripts }

// Release frees the page's bytes.
func (p *Page) Release() {
	p.unpacked.Release()
	unpack.Release(p.raw)
	p.raw = nil
	p.fetch = nil
	p.decode = nil
	if p.done != nil {
		p.done()
		p.done = nil
	}
}

// commonPageSize spares growing a worker's buffer step by step.
const commonPageSize = 1 << 20

// readRaw fills the page from a reader. Its size is a hint, or 0, and too large a size is refused unread.
func (p *Page) readRaw(r io.Reader, size int64) error {
	if size > int64(p.limits.Max(limit.PageSize)) {
		return p.limits.Exceeded(limit.PageSize)
	}
	unpack.Release(p.raw)
	p.raw = newBuffer(int(max(size, 0)) + bytes.MinRead)
	return unpack.Read(p.raw, r, p.limits)
}

// newBuffer returns a buffer with room for size bytes. One that has proved too small will serve many pages.
func newBuffer(size int) *bytes.Buffer {
	buffer := unpack.NewBuffer()
	if buffer.Cap() >= size {
		return buffer
	}
	if buffer.Cap() > 0 {
		size = max(size, 2*buffer.Cap(), commonPageSize)
	}
	// Unlike Grow, this leaves new memory untouched, so only what is filled costs anything.
	return bytes.NewBuffer(make([]byte, 0, size))
}

// withoutPath drops the path from an error, since a page's label has it.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
