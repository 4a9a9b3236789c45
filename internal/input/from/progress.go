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

	mutex   sync.Mutex
	waiting int           // of the user's names, those whose reading has not begun
	most    int64         // pages, or 0 for no limit
	reading []*entryCount // of documents, each of which was named by the one before it
}

// An entryCount says how far the reading of a document has come.
type entryCount struct {
	taken atomic.Int64 // entries, so far
	count func() int64 // of all its entries; nil if that cannot be known
}

// Progress returns how many pages were fetched, and how many there are in all, or 0 while that is not known.
// It may read a document through to count its entries, so it can be slow.
func (p *progress) Progress() (done, total int64) {
	p.mutex.Lock()
	known := p.waiting == 0
	reading := slices.Clone(p.reading)
	p.mutex.Unlock()

	var ahead int64
	for _, t := range reading {
		// While an index has entries left, the total is unknown: each is a sitemap of any length.
		known = known && ahead == 0 && t.count != nil
		if known {
			ahead = max(t.count()-t.taken.Load(), 0)
		}
	}
	stopsEarly := p.most > 0 && ahead > p.most
	if !known || stopsEarly {
		return p.fetched.Load(), 0
	}
	return p.fetched.Load(), p.found.Load() + ahead
}

func (p *progress) expect(page *input.Page) {
	p.found.Add(1)
	page.AfterFetch(func() { p.fetched.Add(1) })
}

// beginName notes that the reading of one of the user's names starts.
func (p *progress) beginName() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.waiting--
}

func (p *progress) begin(t *entryCount) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.reading = append(p.reading, t)
}

func (p *progress) end() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.reading = p.reading[:len(p.reading)-1]
}

// newEntryCount returns the count of entries of a document whose reading starts.
func (d *document) newEntryCount() *entryCount {
	if d.stored != nil {
		d.count = sync.OnceValue(d.countEntries)
	}
	return &d.entryCount
}

func (d *document) countEntries() int64 {
	if d.isSitemap {
		return length(sitemap.Entries(d.reread(), ""))
	}
	return length(list.Rows(d.reread(), d.name))
}

func length[T any](entries iter.Seq2[T, error]) (n int64) {
	for range entries {
		n++
	}
	return n
}
