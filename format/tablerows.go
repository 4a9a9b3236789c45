package format

import (
	"math"
	"slices"
	"strconv"

	"github.com/itemgraph/itemgraph/table"
)

// answers returns what a page gives a table. One that failed has an empty answer.
func (e *encoder) answers() []table.Answer {
	if e.failure != nil {
		return []table.Answer{{}}
	}
	answers, err := e.Table.Answers(e.doc, table.Options{Each: e.Each, Explain: e.Explain, Limits: e.Limits})
	if err != nil {
		e.fail(err)
		return nil
	}
	if answers[0].Found {
		e.things = len(answers)
		e.kind = answers[0].Kind.Name
		return answers
	}
	e.things = 0
	record := e.doc.Record
	isAmongRecords := (record.ID != "" || record.Date != "") && !record.Listed // ARC has only the date
	if (e.Each || isAmongRecords) && !e.Explain {
		return nil
	}
	return answers
}

func (e *encoder) tableRows(cells []Cell, emit func(repeated int) bool) {
	cells[len(cells)-1] = Cell{Null: true}
	if e.failure != nil {
		cells[len(cells)-1] = Cell{Text: e.failure.Error()}
	}
	own := cells[e.leadingCount() : len(cells)-1]
	for _, e.answer = range e.answers() {
		for i := range own {
			own[i] = cellOf(e.answer.Row[e.Table.Columns[i].Name])
		}
		if !emit(0) {
			return
		}
	}
}

func cellOf(value any) Cell {
	switch v := value.(type) {
	case string:
		return Cell{Text: v}
	case []string:
		return Cell{List: v}
	case bool:
		return Cell{Text: strconv.FormatBool(v)}
	case int64:
		return Cell{Text: strconv.FormatInt(v, 10)}
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) { // JSON has neither
			return Cell{Text: strconv.FormatFloat(v, 'f', -1, 64)}
		}
	}
	return Cell{Null: true}
}

// tableMembers writes the cells of a table's row that follow the leading ones. In a table of several kinds,
// those are only the ones of the row's own kind, in its order.
func (j *jsonEncoder) tableMembers(cells []Cell) {
	if isOneKind := j.Table.Source() != ""; isOneKind {
		j.members(cells)
		return
	}
	own := []table.Column{table.NotesColumn}
	if j.answer.Kind != nil {
		own = j.answer.Kind.Columns
	}
	j.member(cells, j.leadingCount())
	for _, column := range own {
		if i := slices.Index(j.columns, column); i >= 0 {
			j.member(cells, i)
		}
	}
	j.member(cells, len(cells)-1)
}
