package format

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

// An encoder turns one document into bytes. They are held until the page is
// complete, since a limit may still refuse it.
type encoder struct {
	*Options
	doc *item.Document
	out []byte
	err error

	maxSize, maxDepth int
	nextCheck         int // the size at which ok has more to do

	charged  int          // see charge
	path     []*item.Item // the items around the one being written
	measured bool

	graph   rdf.Graph
	triples int
	labels  []int // where the page's fingerprint goes in out
	written []bool
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func newEncoder(doc *item.Document, options *Options) *encoder {
	e := encoders.Get().(*encoder)
	e.Options, e.doc, e.out, e.err = options, doc, e.out[:0], nil
	e.maxSize, e.maxDepth = options.Limits.Max(limit.ResultSize), options.Limits.Max(limit.ItemDepth)
	e.nextCheck, e.path, e.measured, e.triples, e.labels = 0, e.path[:0], false, 0, e.labels[:0]
	e.charged = 0
	return e
}

func (e *encoder) release() {
	// A large buffer is worth keeping only while large pages keep coming.
	const small = 1 << 20
	if e.doc = nil; cap(e.out) <= max(small, 4*len(e.out)) && e.err == nil {
		encoders.Put(e)
	}
}

func (e *encoder) run(f *Format) error {
	if f.RDF {
		if err := e.graph.Load(e.doc, rdf.Options{Mapping: e.Mapping, Registry: e.Registry, Limits: e.Limits}); err != nil {
			return err
		}
		e.triples = e.graph.Len()
	}
	f.encode(e)
	if e.err == nil && len(e.out) > e.maxSize {
		e.refuse(limit.ResultSize)
	}
	if e.err == nil {
		e.fillLabels()
	}
	return e.err
}

// ok reports whether encoding may go on. Every loop that writes calls it.
func (e *encoder) ok() bool { return len(e.out) < e.nextCheck || e.check() }

func (e *encoder) check() bool {
	if e.err == nil && len(e.out) > e.maxSize {
		e.refuse(limit.ResultSize)
	}
	if e.err != nil {
		return false
	}
	// Doubling leaves less garbage on the way to a huge result than append would.
	if room := len(e.out)/8 + 256; cap(e.out)-len(e.out) < room {
		e.out = slices.Grow(e.out, min(len(e.out)+4096, e.maxSize-len(e.out)+room))
	}
	e.nextCheck = min(len(e.out)+(cap(e.out)-len(e.out))/2, e.maxSize)
	return true
}

func (e *encoder) fail(err error) { e.err, e.nextCheck = cmp.Or(e.err, err), 0 }

func (e *encoder) refuse(kind limit.Kind) { e.fail(e.Limits.Exceeded(kind)) }

func (e *encoder) put(s string) { e.out = append(e.out, s...) }

func (e *encoder) putByte(c byte) { e.out = append(e.out, c) }

func (e *encoder) putInt(n int) { e.out = strconv.AppendInt(e.out, int64(n), 10) }

// newline starts a line, indented by two spaces a level.
func (e *encoder) newline(levels int) {
	const line = "\n                                                                "
	e.put(line[:min(1+2*levels, len(line))])
	for left := 1 + 2*levels - len(line); left > 0; left -= len(line) - 1 {
		e.put(line[1:min(1+left, len(line))])
	}
}

// pageName returns what identifies the page to a reader.
func (e *encoder) pageName() string { return cmp.Or(e.doc.Address, e.doc.Name) }
