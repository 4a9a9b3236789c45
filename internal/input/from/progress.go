package from

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

// progress counts pages, for another goroutine to show.
type progress struct {
	found, fetched atomic.Int64

	mutex    sync.Mutex
	unopened int         // of the user's documents
	reading  []*document // each was named by the one before it
}

// Progress returns how many pages were fetched, and how many there are in all, or 0 while that is not known.
// It may read a document through to count its entries, so it can be slow.
func (p *progress) Progress() (done, total int64) {
	p.mutex.Lock()
	known := p.unopened == 0
	reading := slices.Clone(p.reading)
	p.mutex.Unlock()

	var ahead int64
	for _, d := range reading {
		// What is left of an index is sitemaps, of any length.
		known = known && ahead == 0 && d.count != nil
		if known {
			ahead = max(d.count()-d.taken.Load(), 0)
		}
	}
	if !known {
		return p.fetched.Load(), 0
	}
	return p.fetched.Load(), p.found.Load() + ahead
}

func (p *progress) expect(page *input.Page) {
	p.found.Add(1)
	page.AfterFetch(func() { p.fetched.Add(1) })
}

// begin notes that the reading of a document starts. It is nil for one of the user's that could not be opened.
func (p *progress) begin(d *document) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.reading) == 0 {
		p.unopened--
	}
	if d == nil {
		return
	}
	if d.stored != nil {
		d.count = sync.OnceValue(d.countEntries)
	}
	p.reading = append(p.reading, d)
}

func (p *progress) end() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.reading = p.reading[:len(p.reading)-1]
}

func (d *document) countEntries() int64 {
	if d.isSitemap {
		return length(sitemap.Entries(d.reread()))
	}
	return length(list.Rows(d.reread(), d.name))
}

func length[T any](entries iter.Seq2[T, error]) (n int64) {
	for range entries {
		n++
	}
	return n
}
