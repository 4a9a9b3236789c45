package lint

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// A Writer writes the reports of many pages as one file.
type Writer struct {
	Color bool // colour the text format with terminal escapes
	// Only, unless it is Off, leaves the text format nothing but the messages that are at least this severe.
	Only   Severity
	Date   time.Time // of the check, for the HTML format; it shows none if this is zero
	Caveat string    // for the top of the HTML format, such as that not every page was read

	w       io.Writer
	layout  layout
	buffer  bytes.Buffer
	totals  totals
	leftOut int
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
// A format that folds or ranks messages holds them back until the end.
func (w *Writer) Write(page string, report *Report) error {
	w.totals.add(report)
	w.layout.write(w, page, report)
	_, err := w.buffer.WriteTo(w.w)
	return err
}

// WriteUnread adds a page that could not be checked. The text format counts those, and the HTML format lists them.
func (w *Writer) WriteUnread(page, reason string) {
	w.totals.unread++
	if a, ok := w.layout.(*audit); ok {
		a.addUnread(page, reason)
	}
}

// LeftOut returns, after [Writer.Close], how many messages the format had no room for.
func (w *Writer) LeftOut() int { return w.leftOut }

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.layout.close(w)
	_, err := w.buffer.WriteTo(w.w)
	return err
}

// A list is the layout of a JSON array.
type list struct {
	elements func(page string, report *Report) []any
	started  bool
}

func (l *list) write(w *Writer, page string, report *Report) {
	encoder := json.NewEncoder(&w.buffer)
	encoder.SetEscapeHTML(false)
	for _, element := range l.elements(page, report) {
		if l.started {
			w.buffer.WriteString(",")
		} else {
			w.buffer.WriteString("[")
		}
		l.started = true
		_ = encoder.Encode(element) // plain data into a buffer cannot fail
	}
}

func (l *list) close(w *Writer) {
	if !l.started {
		w.buffer.WriteString("[")
	}
	w.buffer.WriteString("]\n")
}
