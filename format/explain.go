package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/table"
)

// The member of a JSON row that [Options.Explain] adds, and its own member for the row as a whole.
const (
	explainMember = "explain"
	subjectMember = "subject"
)

// explained takes the place of [Table] for rows with their reasons.
var explained = &Format{Name: "table", Rows: true, encode: (*encoder).explanation, open: framed("", "\n", "")}

// explaining returns the format that writes rows with their reasons in place of another.
func (f *Format) explaining(kind *table.Kind) (*Format, error) {
	isTaken := func(c table.Column) bool { return c.Name == explainMember || c.Name == subjectMember }
	switch {
	case kind == nil:
		return f, errors.New("explain needs a table, such as auto")
	case f == Table:
		return explained, nil
	case f != JSON && f != JSONL:
		return f, fmt.Errorf("%s has no room to explain its rows; use table, json or jsonl", f.Name)
	case slices.ContainsFunc(kind.Columns, isTaken):
		return f, fmt.Errorf("to be explained in JSON, a table needs no column %q or %q", explainMember, subjectMember)
	}
	return f, nil
}

func (j *jsonEncoder) explain() {
	j.key(explainMember)
	if j.failure != nil {
		j.put("null")
		return
	}
	j.open('{')
	j.field(subjectMember, j.answer.Subject)
	for _, column := range j.Table.Columns {
		source, isFilled := j.answer.Sources[column.Name]
		if !isFilled {
			continue
		}
		j.key(column.Name)
		j.open('{')
		j.field("syntax", source.Syntax)
		j.field("path", source.Path)
		j.key("line")
		j.putInt(int(source.Span.Line))
		j.key("column")
		j.putInt(int(source.Span.Column))
		j.close('}')
	}
	j.close('}')
}

// explanation writes, for a person, each row with a line for every column: where it came from, or why it is null.
func (e *encoder) explanation() {
	for i, a := range e.answers() {
		if i > 0 {
			e.putByte('\n')
		}
		heading := e.pageName()
		if a.Found {
			heading += ": " + a.Kind.Name
		}
		e.putStyled(bold, harmlessLine(heading))
		e.putByte('\n')
		if e.failure != nil {
			a.Subject = "error: " + e.failure.Error()
		}
		e.put(harmlessLine(a.Subject) + "\n")
		e.explainCells(&a)
		if !e.ok() {
			return
		}
	}
}

func (e *encoder) explainCells(a *table.Answer) {
	const widestValue = 40
	type line struct{ name, value, reason string }
	var lines []line
	nameWidth, valueWidth := 0, 0
	columns := []table.Column{table.NotesColumn}
	if a.Found {
		columns = a.Kind.Columns
	}
	for _, column := range columns {
		cell := cellOf(a.Row[column.Name])
		l := line{name: harmlessLine(column.Name), value: "null", reason: a.Nulls[column.Name]}
		if !cell.Null {
			l.value = cut(harmlessLine(cell.Text+strings.Join(cell.List, "; ")), widestValue, false)
			l.reason = describeSource(a.Sources[column.Name])
		}
		if !cell.Null || l.reason != "" {
			lines = append(lines, l)
			nameWidth = max(nameWidth, display.Width(l.name))
			valueWidth = max(valueWidth, display.Width(l.value))
		}
	}
	for _, l := range lines {
		e.put(gap + fitted(l.name, nameWidth) + gap)
		if l.reason == "" {
			e.put(l.value + "\n")
			continue
		}
		e.put(fitted(l.value, valueWidth) + gap)
		e.putStyled(faint, harmlessLine(l.reason))
		e.putByte('\n')
	}
}

func describeSource(source table.Source) string {
	if source.Span.Line == 0 {
		return source.Path
	}
	return fmt.Sprintf("%s in %s at %v", source.Path, source.Syntax, source.Span)
}

func (e *encoder) putStyled(style, text string) {
	if e.Color {
		text = style + text + plain
	}
	e.put(text)
}
