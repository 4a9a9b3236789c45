package format

import (
	"errors"
	"io"

	"github.com/itemgraph/itemgraph/item"
)

// ErrOnePage is the error for a second page in a format that holds one.
var ErrOnePage = errors.New("json holds one page; use jsonl for several")

// A Writer makes one file from many documents. It does no buffering of its own.
type Writer struct {
	format  *Format
	options Options
	file    container
	pages   int
}

// NewWriter starts a file. Nothing is written before the first page or Close.
func (f *Format) NewWriter(w io.Writer, options Options) *Writer {
	writer := &Writer{format: f, options: options, file: &frame{w: w}}
	if f.open != nil {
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

// A Page is a document that is ready to be written, once.
type Page struct{ encoder *encoder }

// Encode does the slow half of Write, and may run on many goroutines at once.
// Its errors are [*limit.Error] and [*TermError].
func (w *Writer) Encode(doc *item.Document) (Page, error) {
	e := newEncoder(doc, &w.options)
	if err := e.run(w.format); err != nil {
		e.release()
		return Page{}, err
	}
	return Page{e}, nil
}

// Size returns the number of bytes that the page holds.
func (p Page) Size() int { return len(p.encoder.out) }

// Triples returns the number of triples in the page, or 0 if its format is not RDF.
func (p Page) Triples() int { return p.encoder.triples }

// WritePage does the other half of Write.
func (w *Writer) WritePage(page Page) error {
	defer page.encoder.release()
	if w.pages++; w.format.OnePage && w.pages > 1 {
		return ErrOnePage
	}
	if len(page.encoder.out) == 0 {
		return nil
	}
	return w.file.add(page.encoder.out)
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error { return w.file.close() }

// A container joins encoded pages into a file.
type container interface {
	add(page []byte) error
	close() error
}

// A frame is a container made of fixed text around and between the pages.
type frame struct {
	w                         io.Writer
	header, separator, footer string
	optional                  bool // with no page, there is no header or footer either
	started                   bool
}

func framed(header, separator, footer string) func(io.Writer, *Options) container {
	return func(w io.Writer, _ *Options) container {
		return &frame{w: w, header: header, separator: separator, footer: footer}
	}
}

func (f *frame) add(page []byte) error {
	before := f.separator
	if !f.started {
		before, f.started = f.header, true
	}
	if err := f.writeString(before); err != nil {
		return err
	}
	_, err := f.w.Write(page)
	return err
}

func (f *frame) close() error {
	switch {
	case f.started:
		return f.writeString(f.footer)
	case f.optional:
		return nil
	}
	return f.writeString(f.header + f.footer)
}

func (f *frame) writeString(s string) (err error) {
	if s != "" {
		_, err = io.WriteString(f.w, s)
	}
	return err
}
