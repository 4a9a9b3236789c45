package from

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
	"io"
	"net/http"
	"os"
)

const (
	maxInMemory = 1 << 20
	maxDownload = 4 << 30
)

var errLongDownload = fmt.Errorf("it is larger than the %d GiB that a list from the network may be", maxDownload>>30)

// An expectation is what is known of a document before it is downloaded.
type expectation uint8

const (
	anyDocument expectation = iota
	homePage
	namedSitemap
)

// download fetches the whole of a document before any of it is read. Its pages may take hours, and an open request
// would use up one of its host's turns for that long.
func download(ctx context.Context, client *fetch.Client, url string, expected expectation) (*document, error) {
	request := fetch.Request{URL: url, Cacheable: true}
	if expected == homePage {
		// Some sites give JSON unless HTML is asked for. This is not [fetch.AcceptPage], since the reply may be a
		// feed or a list, which the cache treats with more care.
		request.Header = http.Header{"Accept": {"text/html,*/*;q=0.8"}}
	}
	source, err := client.Download(ctx, request)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	start, err := io.ReadAll(io.LimitReader(source, maxInMemory))
	if err != nil {
		return nil, err
	}
	d := &document{
		name: url, finalURL: source.URL, header: source.Header, close: func() {}, isSitemap: expected == namedSitemap,
	}
	d.stored = io.NewSectionReader(bytes.NewReader(start), 0, int64(len(start)))
	if len(start) == maxInMemory {
		most, tooLarge := int64(maxDownload), errLongDownload
		if d.isSitemap || sitemap.IsXML(textOf(bytes.NewReader(start))) {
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
