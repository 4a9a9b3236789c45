package from

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

// A document is an open list or sitemap.
type document struct {
	name      string
	finalURL  string // after redirects; "" unless it came from the network
	text      *bufio.Reader
	stored    *io.SectionReader // its raw bytes; nil if they can be read only once
	close     func()
	isSitemap bool

	taken atomic.Int64 // entries, so far
	count func() int64 // of all its entries; nil if that cannot be known
}

// textOf undoes a file's compression, and that of a server which compressed it again.
func textOf(raw io.Reader) *bufio.Reader {
	gauge := compress.NewGauge(raw, 0) // it holds no pages
	return bufio.NewReader(list.Text(gauge.Bound(compress.NewReader(compress.NewReader(gauge)))))
}

func (l *Lists) open(ctx context.Context, name string) (*document, error) {
	switch {
	case name == input.Stdin:
		return &document{name: name, text: textOf(l.OpenStdin(ctx)), close: func() {}}, nil
	case fetch.Is(name):
		return download(ctx, l.Client, name, false)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { file.Close() }) // which ends a read from a pipe
	d := &document{name: name, text: textOf(file), close: func() {
		stop()
		file.Close()
	}}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		d.stored = io.NewSectionReader(file, 0, info.Size())
	}
	return d, nil
}

const (
	maxInMemory = 1 << 20
	maxDownload = 4 << 30
)

var errLongDownload = fmt.Errorf("it is larger than the %d GiB that a list from the network may be", maxDownload>>30)

// download fetches the whole of a document before any of it is read. Its pages may take hours, and an open request
// would use up one of its host's turns for that long.
func download(ctx context.Context, client *fetch.Client, url string, isSitemap bool) (*document, error) {
	source, err := client.Open(ctx, url)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	start, err := io.ReadAll(io.LimitReader(source, maxInMemory))
	if err != nil {
		return nil, err
	}
	d := &document{name: url, finalURL: source.URL, close: func() {}}
	d.stored = io.NewSectionReader(bytes.NewReader(start), 0, int64(len(start)))
	if len(start) == maxInMemory {
		most, tooLarge := int64(maxDownload), errLongDownload
		if isSitemap || sitemap.IsXML(textOf(bytes.NewReader(start))) {
			most, tooLarge = sitemap.MaxSize, sitemap.ErrTooLarge
		}
		if source.Size > most {
			return nil, tooLarge
		}
		if err := d.spool(io.LimitReader(io.MultiReader(bytes.NewReader(start), source), most+1)); err != nil {
			return nil, err
		}
		if d.stored.Size() > most {
			d.close()
			return nil, tooLarge
		}
	}
	d.text = d.reread()
	return d, nil
}

// spool stores the document in a temporary file.
func (d *document) spool(raw io.Reader) error {
	file, err := os.CreateTemp("", "itemgraph-list-")
	if err != nil {
		return errors.New("it needs a temporary file: " + err.Error()) // unwrapped, so that the path is shown
	}
	removed := os.Remove(file.Name()) == nil // where an open file can be, not even a kill leaves it behind
	d.close = func() {
		file.Close()
		if !removed {
			os.Remove(file.Name())
		}
	}
	size, err := io.Copy(file, raw)
	if err != nil {
		d.close()
		return err
	}
	d.stored = io.NewSectionReader(file, 0, size)
	return nil
}

// reread returns the text of a stored document from its start.
func (d *document) reread() *bufio.Reader {
	return textOf(io.NewSectionReader(d.stored, 0, d.stored.Size()))
}
