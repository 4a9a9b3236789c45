package lint

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// A Writer writes the reports of many pages as one file.
type Writer struct {
	Color bool // colour the text format with terminal escapes

	w       io.Writer
	layout  layout
	started bool
	buffer  bytes.Buffer
}

// NewWriter starts a file in one of the [Formats], by its name.
func NewWriter(w io.Writer, format string) (*Writer, error) {
	f, err := FormatNamed(format)
	if err != nil {
		return nil, err
	}
	return &Writer{w: w, layout: f.layout()}, nil
}

// Write adds the messages of a page, which is named by its path or URL.
func (w *Writer) Write(page string, report *Report) error {
	for i := range report.Messages {
		if w.started {
			w.buffer.WriteString(w.layout.separator)
		} else {
			w.buffer.WriteString(w.layout.header)
		}
		w.started = true
		w.layout.message(w, page, &report.Messages[i])
	}
	_, err := w.buffer.WriteTo(w.w)
	return err
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if !w.started {
		w.buffer.WriteString(w.layout.header)
	}
	w.buffer.WriteString(w.layout.footer)
	_, err := w.buffer.WriteTo(w.w)
	return err
}

func (w *Writer) text(page string, m *Message) {
	paint := func(style, s string) string {
		if !w.Color {
			return s
		}
		return "\x1b[" + style + "m" + s + "\x1b[0m"
	}
	const bold, faint = "1", "2"
	tint := map[Severity]string{Warning: "1;33", Error: "1;31"}[m.Severity]
	fmt.Fprintf(&w.buffer, "%s %s %s %s\n", paint(bold, display.String(page)+":"+m.Span.String()+":"),
		paint(tint, m.Severity.String()+":"), display.String(m.Problem), paint(faint, "["+m.Rule+"]"))
	line := strconv.Itoa(int(m.Span.Line))
	margin := strings.Repeat(" ", len(line)+2)
	if e := m.Excerpt; e.Marked != "" || e.Before != "" {
		carets := strings.Repeat("^", max(uniseg.StringWidth(e.Marked), 1))
		fmt.Fprintf(&w.buffer, " %s | %s%s%s\n%s| %s%s\n", line, e.Before, e.Marked, e.After,
			margin, strings.Repeat(" ", uniseg.StringWidth(e.Before)), paint(tint, carets))
	}
	fmt.Fprintf(&w.buffer, "%s= %s\n%s= fix: %s\n", margin, display.String(m.Effect), margin, display.String(m.Fix))
}

func (w *Writer) json(page string, m *Message) {
	w.encode(struct {
		Page     string `json:"page"`
		Line     int32  `json:"line"`
		Column   int32  `json:"column"`
		Rule     string `json:"rule"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
	}{page, m.Span.Line, m.Span.Column, m.Rule, m.Severity.String(), m.String()})
}

func (w *Writer) encode(value any) {
	encoder := json.NewEncoder(&w.buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data into a buffer cannot fail
}

var (
	githubData     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// github writes a workflow command. With no control characters, page text cannot start another.
//
// https://docs.github.com/en/actions/reference/workflow-commands-for-github-actions
func (w *Writer) github(page string, m *Message) {
	fmt.Fprintf(&w.buffer, "::%v file=%s,line=%d,col=%d,title=%s::%s\n", m.Severity, githubProperty.Replace(display.String(page)),
		m.Span.Line, m.Span.Column, m.Rule, githubData.Replace(display.String(m.String())))
}
