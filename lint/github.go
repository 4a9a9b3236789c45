package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// annotations is the layout of GitHub's workflow commands. With no control characters, page text cannot start another.
//
// https://docs.github.com/en/actions/reference/workflow-commands-for-github-actions
type annotations struct{ errors, warnings ranking }

// maxAnnotations is how many of each level GitHub shows for one step.
const maxAnnotations = 10

func newAnnotations() *annotations {
	return &annotations{ranking{room: maxAnnotations}, ranking{room: maxAnnotations}}
}

func (a *annotations) write(_ *Writer, page string, report *Report) {
	for _, m := range report.Messages {
		if m.Severity == Error {
			a.errors.add(page, m, 0)
		} else {
			a.warnings.add(page, m, 0)
		}
	}
}

func (a *annotations) close(w *Writer) {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, m := range slices.Concat(a.errors.trim(), a.warnings.trim()) {
		text := m.String()
		if m.nth == 1 && *m.alike > 1 {
			text += fmt.Sprintf(" The run has %s like this.", counted(*m.alike, "message"))
		}
		fmt.Fprintf(&w.buffer, "::%v file=%s,line=%d,col=%d,title=%s::%s\n", m.Severity,
			property.Replace(display.String(filepath.ToSlash(m.page))), m.Span.Line, m.Span.Column, m.Rule,
			strings.ReplaceAll(display.String(text), "%", "%25"))
	}
	w.leftOut = a.errors.leftOut + a.warnings.leftOut
	if w.leftOut > 0 {
		const notice = "::notice title=itemgraph::%s and %s were left out, since GitHub shows %d of each for a step. " +
			"A report in HTML or CSV has them all.\n"
		errors, warnings := counted(a.errors.leftOut, "error"), counted(a.warnings.leftOut, "warning")
		fmt.Fprintf(&w.buffer, notice, errors, warnings, maxAnnotations)
	}
}
