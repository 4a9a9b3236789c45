package input

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Page is one page, or one thing that was met in its place.
type Page struct {
	Label string // names it in messages

	// These are complete after Load.
	Address  string
	Name     string // tells it apart where Address does not
	Encoding string
	Record   item.Record

	load   func(context.Context, *Page) error
	buffer *bytes.Buffer
}

// A Skip is the error of something in a folder or archive that is not a page. It is a plural noun, for a count.
type Skip string

func (s Skip) Error() string { return string(s) }

// failed returns a page that only has an error.
func failed(label string, err error) *Page {
	return &Page{Label: label, load: func(context.Context, *Page) error { return err }}
}

// Load returns the page's bytes, which are good until Release.
func (p *Page) Load(ctx context.Context) ([]byte, error) {
	if err := p.load(ctx, p); err != nil {
		return nil, withoutPath(err)
	}
	return p.buffer.Bytes(), nil
}

// withoutPath drops the path from an error, since a page's label has it.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Release frees the page's bytes.
func (p *Page) Release() {
	body.Release(p.buffer)
	p.buffer, p.load = nil, nil
}

func (p *Page) setCharset(charset string) {
	if p.Encoding == "" && decode.Known(charset) {
		p.Encoding = charset
	}
}

// namedPage returns the page of an input that is one.
func (in *Inputs) namedPage(name string) *Page {
	p := &Page{Label: label(name), Address: in.Base, Encoding: in.Encoding}
	if name != Stdin && (in.Base == "" || in.Many()) {
		p.Name = p.Label
	} else if in.Base == "" {
		p.Name = Stdin
	}
	p.load = func(ctx context.Context, p *Page) error {
		if fetch.IsHTTP(name) {
			return in.fetch(ctx, p, name)
		}
		return in.readFile(ctx, p, name)
	}
	return p
}

func label(name string) string {
	if name == Stdin {
		return StdinLabel
	}
	return fetch.Redact(name)
}

// open returns the raw bytes of a file, a download or standard input, and their size if it is known.
func (in *Inputs) open(ctx context.Context, name string) (_ io.ReadCloser, size int64, _ error) {
	switch {
	case name == Stdin && in.stdin != nil:
		return countingReader{io.NopCloser(in.stdin), &in.read}, 0, nil
	case name == Stdin:
		return io.NopCloser(interruptible{ctx, in.Options.Stdin}), 0, nil
	case fetch.Is(name):
		download, err := in.Client.Open(ctx, name)
		if err != nil {
			return nil, 0, err
		}
		in.announced.Add(max(download.Size, 0))
		return countingReader{download, &in.read}, download.Size, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, 0, err
	}
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return countingReader{file, &in.read}, size, nil
}

// commonPageSize spares growing a worker's buffer step by step.
const commonPageSize = 1 << 20

func (in *Inputs) readFile(ctx context.Context, p *Page, name string) error {
	file, size, err := in.open(ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	if size > int64(in.Limits.Max(limit.PageSize)) {
		return in.Limits.Exceeded(limit.PageSize)
	}
	p.buffer = body.NewBuffer()
	if in.Many() {
		size = max(size, commonPageSize)
	}
	p.buffer.Grow(int(max(size, 0)) + bytes.MinRead)
	if err := body.Read(p.buffer, file, "", in.Limits); err != nil {
		return err
	}
	return in.unpack(p)
}

func (in *Inputs) fetch(ctx context.Context, p *Page, url string) error {
	response, err := in.Client.Page(ctx, url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, coding := body.CutExtension(response.Request.URL.Path); coding != "" && isPageName(response.Request.URL.Path) {
		response.Header.Del("Content-Type") // it describes the compression
	}
	response.Body, p.buffer = countingReader{response.Body, &in.read}, body.NewBuffer()
	address, charset, err := body.ReadResponse(p.buffer, response, in.Limits)
	if err != nil {
		return err
	}
	if p.Address = cmp.Or(in.Base, address); in.Base == "" {
		p.Name = ""
	}
	p.setCharset(charset)
	return in.unpack(p)
}

// unpack undoes a file's own compression, and checks that what is left is a page.
func (in *Inputs) unpack(p *Page) error {
	if coding := body.Coding(p.buffer.Bytes()); coding != "" {
		compressed := p.buffer
		defer body.Release(compressed)
		p.buffer = body.NewBuffer()
		if err := body.Read(p.buffer, compressed, coding, in.Limits); err != nil {
			return err
		}
	}
	return body.CheckHTML(p.buffer.Bytes(), p.Encoding)
}
