package lint

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// A Writer writes the reports of many pages as one file.
type Writer struct {
	Color bool // colour the text format with terminal escapes

	w      io.Writer
	layout layout
	buffer bytes.Buffer
}

// A layout puts reports into a writer's buffer, in one format.
type layout interface {
	write(w *Writer, page string, report *Report)
	close(w *Writer)
}

// NewWriter starts a file in one of the [Formats], by its name.
func NewWriter(w io.Writer, format string) (*Writer, error) {
	f, err := FormatNamed(format)
	if err != nil {
		return nil, err
	}
	return &Writer{w: display.Escaping(w), layout: f.layout()}, nil
}

// Write adds the report of a page, which is named by its path or URL.
// The text format holds messages back, to show a fault that many pages share only once.
func (w *Writer) Write(page string, report *Report) error {
	w.layout.write(w, page, report)
	_, err := w.buffer.WriteTo(w.w)
	return err
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.layout.close(w)
	_, err := w.buffer.WriteTo(w.w)
	return err
}

// A list is the layout of a JSON array, with some text around it.
type list struct {
	header, footer string
	elements       func(page string, report *Report) []any
	started        bool
}

func (l *list) write(w *Writer, page string, report *Report) {
	encoder := json.NewEncoder(&w.buffer)
	encoder.SetEscapeHTML(false)
	for _, element := range l.elements(page, report) {
		if l.started {
			w.buffer.WriteString(",")
		} else {
			w.buffer.WriteString(l.header)
		}
		l.started = true
		_ = encoder.Encode(element) // plain data into a buffer cannot fail
	}
}

func (l *list) close(w *Writer) {
	if !l.started {
		w.buffer.WriteString(l.header)
	}
	w.buffer.WriteString(l.footer)
}
