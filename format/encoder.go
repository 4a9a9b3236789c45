package format

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
	"github.com/itemgraph/itemgraph/table"
)

// An encoder turns one document into bytes. They are held until the page is
// complete, since a limit may still refuse it.
type encoder struct {
	*Options
	columns []table.Column
	doc     *item.Document
	failure error // why the page has no items, if it is written as a row that says so
	out     []byte

	meter             budget.Meter
	maxSize, maxDepth int
	nextCheck         int // the size at which ok has more to do
	measured          bool
	triples, things   int
	kind              string       // of the table's rows
	answer            table.Answer // the one being written

	namespaces []string    // of Turtle's short names
	shortNames []shortName // in order
	offsets    []string    // of iCalendar's time zones

	*scratch
}

// A scratch is the memory that one page leaves to the next.
type scratch struct {
	checker checker
	path    []*item.Item // the items around the one being written
	graph   rdf.Graph
	labels  []int  // where the page's fingerprint goes in out
	written []bool // by resource
}

var encoders = sync.Pool{New: func() any { return &encoder{scratch: new(scratch)} }}

func newEncoder(doc *item.Document, options *Options, columns []table.Column) *encoder {
	e := encoders.Get().(*encoder)
	*e = encoder{
		Options:    options,
		columns:    columns,
		doc:        doc,
		out:        e.out[:0],
		meter:      budget.For(options.Limits),
		maxSize:    options.Limits.Max(limit.ResultSize),
		maxDepth:   options.Limits.Max(limit.ItemDepth),
		namespaces: e.namespaces[:0],
		shortNames: e.shortNames[:0],
		scratch:    e.scratch,
	}
	e.labels = e.labels[:0]
	return e
}

// release gives up the encoder of a page that succeeded.
func (e *encoder) release() {
	e.doc = nil
	e.answer = table.Answer{}
	// A large buffer is worth keeping only while large pages keep coming.
	const small = 1 << 20
	if cap(e.out) <= max(small, 4*len(e.out)) {
		encoders.Put(e)
	}
}

func (e *encoder) run(f *Format) error {
	if err := e.checker.check(e.doc); err != nil {
		return err
	}
	e.things = len(e.doc.Items)
	if f.RDF {
		options := rdf.Options{Mapping: e.Mapping, Registry: e.Registry, Limits: e.Limits}
		if err := e.graph.Load(e.doc, options); err != nil {
			return err
		}
		e.triples = e.graph.Len()
	}
	f.encode(e)
	if !e.meter.Check(limit.ResultSize, len(e.out)) {
		return e.meter.Err()
	}
	e.fillLabels()
	return nil
}

// ok reports whether encoding may go on. Every loop that writes calls it.
func (e *encoder) ok() bool { return len(e.out) < e.nextCheck || e.check() }

func (e *encoder) check() bool {
	if !e.meter.Check(limit.ResultSize, len(e.out)) {
		return false
	}
	// Doubling leaves less garbage on the way to a huge result than append would.
	if room := len(e.out)/8 + 256; cap(e.out)-len(e.out) < room {
		e.out = slices.Grow(e.out, min(len(e.out)+4096, e.maxSize-len(e.out)+room))
	}
	e.nextCheck = min(len(e.out)+(cap(e.out)-len(e.out))/2, e.maxSize)
	return true
}

// charge counts work that the output's size may not show, and reports whether encoding may go on.
func (e *encoder) charge(bytes int) bool {
	if !e.meter.Work(bytes) {
		e.nextCheck = 0
	}
	return e.ok()
}

// fail refuses the page.
func (e *encoder) fail(err error) {
	e.meter.Stop(err)
	e.nextCheck = 0
}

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

// inputName returns what the page was asked for by.
func (e *encoder) inputName() string { return cmp.Or(e.doc.Input, e.doc.Name, e.doc.Address) }
