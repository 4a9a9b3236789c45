package lintrun

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/lint"
)

// An output is one place to which a run writes its reports.
type output struct {
	writer   *lint.Writer
	format   string
	isSilent bool // it gets no page
}

// FormatOf returns the name of the format for a path, which is "" for standard output, unless one was chosen.
func FormatOf(path, chosen string) (string, error) {
	if chosen != "" {
		return chosen, nil
	}
	stem, _ := compress.CutExtension(path)
	f, err := lint.FormatForExtension(filepath.Ext(stem))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return f.Name, nil
}

// AddOutput has the reports written to the file at a path, or to standard output. That alone heeds --quiet, and
// has nothing while a baseline is updated.
func (r *Run) AddOutput(w io.Writer, path, format string, color bool) error {
	writer, err := lint.NewWriter(w, format)
	if err != nil {
		return err
	}
	writer.Color = color
	writer.Date = time.Now()
	isStandard := path == "" || path == "-"
	if isStandard && r.values.Inputs.Quiet {
		writer.Only = cmp.Or(r.failOn, lint.Error)
	}
	r.outputs = append(r.outputs, output{writer, format, isStandard && r.values.Lint.UpdateBaseline})
	return nil
}

// watchForPartial keeps the note of a run that was cut short, since a report that is sent on must say so too.
func (r *Run) watchForPartial(inputs *input.Inputs) {
	notify := inputs.Notify
	inputs.Notify = func(note input.Note) {
		if note.Code == input.NoteMaxPages {
			r.partial.Store(&note.Text)
		}
		notify(note)
	}
}

// CloseOutputs ends what was written to each output.
func (r *Run) CloseOutputs() error {
	for _, o := range r.outputs {
		if caveat := r.partial.Load(); caveat != nil {
			o.writer.Caveat = *caveat
		}
		if err := o.writer.Close(); err != nil {
			return err
		}
	}
	return nil
}
