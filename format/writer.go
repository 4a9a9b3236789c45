package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/table"
)

// ErrOnePage is the error for a second page in a format that holds one.
var ErrOnePage = errors.New("json holds one page; use jsonl for several")

var (
	errSpentPage   = errors.New("the page was written already, or never encoded")
	errForeignPage = errors.New("the page was encoded by another writer")
	errClosed      = errors.New("the writer is closed")
)

// A Writer makes one file from many documents.
type Writer struct {
	format  *Format
	options Options
	columns []table.Column
	file    container
	err     error // why nothing can be written with these options
	pages   int
	closed  bool
}

// NewWriter starts a file. Nothing is written before the first page or Close.
func (f *Format) NewWriter(w io.Writer, options Options) *Writer {
	writer := &Writer{format: f, options: options, file: &frame{w: w}}
	switch isPlain := !options.asksForRows() && options.leadingCount() == 1; {
	case !f.Rows:
	case isPlain:
		writer.columns = valueRowColumns()
	case !options.asksForRows() && (f == JSON || f == JSONL): // which then write items
		writer.columns = options.withLeading(nil)
	default:
		writer.columns = options.columns()
		writer.err = checkColumns(writer.columns)
	}
	if options.asksForRows() && !f.Rows {
		writer.err = fmt.Errorf("%s has no rows, so it cannot hold a table or fields", f.Name)
	}
	if options.Explain && writer.err == nil {
		f, writer.err = f.explaining(options.Table)
		writer.format = f
	}
	if f.encode == nil {
		writer.err = errors.New("a format must be one of format.All")
	}
	if f.open != nil && writer.err == nil {
		writer.file = f.open(w, &writer.options)
	}
	return writer
}

// Write adds a document. If it is refused, nothing is written and the Writer can go on.
func (w *Writer) Write(doc *item.Document) error {
	page, err := w.Encode(doc)
	if err != nil {
		return err
	}
	return w.WritePage(page)
}

// WriteFailure adds the row of a page that could not be read or was refused, if the file is an [Options.Table].
// Other files have no place for one, and are left as they are.
// The document need only have what names the page: its Address, Name, Input, Record, Fetched and ListCells.
func (w *Writer) WriteFailure(doc *item.Document, cause error) error {
	if w.options.Table == nil {
		return nil
	}
	// The row says which limit a page was past, so that limit must not refuse it too.
	options := w.options
	options.Limits = limit.Set{}
	e := newEncoder(doc, &options, w.columns)
	e.failure = cmp.Or(cause, errors.New("failed"))
	page, err := w.encode(e)
	if err != nil {
		return err
	}
	return w.WritePage(page)
}

// A Page is a document that is ready to be written, once, by the Writer that encoded it.
type Page struct {
	size, triples, things int
	kind                  string
	claim                 *claim
}

// A claim is shared by the copies of a Page, so that all of them lose the encoder when it goes to other work.
type claim struct {
	writer  *Writer
	encoder *encoder
}

// Size returns the number of bytes that the page holds.
func (p Page) Size() int { return p.size }

// Triples returns the number of triples in the page, or 0 if its format is not RDF.
func (p Page) Triples() int { return p.triples }

// Things returns how many things the page has rows for in an [Options.Table]: a row of nulls is none.
// With no table it is the number of top-level items.
func (p Page) Things() int { return p.things }

// Kind returns the name of the kind of the page's rows in a table, or "" if it has none.
func (p Page) Kind() string { return p.kind }

// Encode does the slow half of Write, and may run on many goroutines at once.
// For an extracted document its errors are [*limit.Error] and [*TermError].
func (w *Writer) Encode(doc *item.Document) (Page, error) {
	return w.encode(newEncoder(doc, &w.options, w.columns))
}

func (w *Writer) encode(e *encoder) (Page, error) {
	if w.err != nil {
		return Page{}, w.err
	}
	if err := e.run(w.format); err != nil {
		return Page{}, err
	}
	return Page{size: len(e.out), triples: e.triples, things: e.things, kind: e.kind, claim: &claim{w, e}}, nil
}

// WritePage does the other half of Write.
func (w *Writer) WritePage(page Page) error {
	switch {
	case page.claim == nil || page.claim.encoder == nil:
		return errSpentPage
	case page.claim.writer != w:
		return errForeignPage
	case w.closed:
		return errClosed
	}
	e := page.claim.encoder
	page.claim.encoder = nil
	defer e.release()
	w.pages++
	if w.format.OnePage && w.pages > 1 {
		return ErrOnePage
	}
	if len(e.out) == 0 {
		return nil
	}
	return w.file.add(e)
}

// Close ends the file, the first time that it is called. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.closed || w.err != nil {
		return w.err
	}
	w.closed = true
	return w.file.close()
}
