package lint

import (
	"fmt"

	"github.com/itemgraph/itemgraph/internal/text/csvcell"
	"github.com/itemgraph/itemgraph/internal/text/display"
)

// sheet is the layout of CSV, with a line for each message.
type sheet struct{ started bool }

// sheetHeader has a byte order mark, without which Excel takes UTF-8 for the system's code page.
const sheetHeader = "\uFEFFpage,line,column,rule,severity,problem,effect,fix\r\n"

func (s *sheet) write(w *Writer, page string, report *Report) {
	s.close(w)
	for _, m := range report.Messages {
		line := csvcell.Append(w.buffer.AvailableBuffer(), display.String(page))
		line = fmt.Appendf(line, ",%d,%d,%s,%v", m.Span.Line, m.Span.Column, m.Rule, m.Severity)
		for _, text := range []string{m.Problem, m.Effect, m.Fix} {
			line = csvcell.Append(append(line, ','), display.String(text))
		}
		w.buffer.Write(append(line, "\r\n"...))
	}
}

func (s *sheet) close(w *Writer) {
	if !s.started {
		w.buffer.WriteString(sheetHeader)
	}
	s.started = true
}
