package lint

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// annotations is the layout of GitHub's workflow commands. With no control characters, page text cannot start another.
//
// https://docs.github.com/en/actions/reference/workflow-commands-for-github-actions
type annotations struct{}

func (annotations) write(w *Writer, page string, report *Report) {
	file := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(display.String(page))
	for _, m := range report.Messages {
		text := strings.ReplaceAll(display.String(m.String()), "%", "%25")
		fmt.Fprintf(&w.buffer, "::%v file=%s,line=%d,col=%d,title=%s::%s\n",
			m.Severity, file, m.Span.Line, m.Span.Column, m.Rule, text)
	}
}

func (annotations) close(*Writer) {}
