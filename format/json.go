package format

import (
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

// A jsonEncoder writes JSON on one line, or spread over several.
type jsonEncoder struct {
	*encoder
	spread bool
	level  int
}

func (j *jsonEncoder) open(bracket byte) {
	j.putByte(bracket)
	j.level++
}

// next starts a member of an object or array.
func (j *jsonEncoder) next() {
	if last := j.out[len(j.out)-1]; last != '{' && last != '[' {
		j.putByte(',')
	}
	if j.spread {
		j.newline(j.level)
	}
}

func (j *jsonEncoder) close(bracket byte) {
	j.level--
	if last := j.out[len(j.out)-1]; j.spread && last != '{' && last != '[' {
		j.newline(j.level)
	}
	j.putByte(bracket)
}

func (j *jsonEncoder) key(name string) {
	j.next()
	j.putQuoted(name)
	j.putByte(':')
	if j.spread {
		j.putByte(' ')
	}
}

// field writes a member whose value is a string, unless that is empty.
func (j *jsonEncoder) field(name, value string) {
	if value != "" {
		j.key(name)
		j.putQuoted(value)
	}
}

// array writes n members. One alone stays on the line of its key.
func (j *jsonEncoder) array(n int, member func(i int)) {
	if n == 1 {
		j.putByte('[')
		member(0)
		j.putByte(']')
		return
	}
	j.open('[')
	for i := 0; i < n && j.ok(); i++ {
		j.next()
		member(i)
	}
	j.close(']')
}

// oneOrMore is array, except that one member stands alone.
func (j *jsonEncoder) oneOrMore(n int, member func(i int)) {
	if n == 1 {
		member(0)
	} else {
		j.array(n, member)
	}
}

func (j *jsonEncoder) strings(list []string) {
	j.array(len(list), func(i int) { j.putQuoted(list[i]) })
}

// standardSyntax goes without saying, since the HTML standard's JSON has no other.
const standardSyntax = item.Microdata

// https://html.spec.whatwg.org/multipage/microdata.html#json
func (e *encoder) json() {
	j := jsonEncoder{encoder: e, spread: e.Indent}
	if !e.asksForRows() {
		j.open('{')
		j.items()
		return
	}
	j.open('[')
	e.rows(func(row Row) {
		j.next()
		j.row(row)
	})
	j.close(']')
	j.putByte('\n')
}

func (e *encoder) jsonLine() {
	j := jsonEncoder{encoder: e}
	if !e.asksForRows() {
		j.openLine()
		j.items()
		return
	}
	e.rows(func(row Row) {
		j.row(row)
		j.putByte('\n')
	})
}

func (j *jsonEncoder) row(row Row) {
	j.openLine()
	if j.Table != nil {
		j.tableMembers(row.Cells)
	} else {
		j.members(row.Cells)
	}
	if j.Explain {
		j.explain()
	}
	j.close('}')
}

// members writes the cells that follow the leading ones.
func (j *jsonEncoder) members(cells []Cell) {
	for i := j.leadingCount(); i < len(cells); i++ {
		j.member(cells, i)
	}
}

func (j *jsonEncoder) member(cells []Cell, i int) {
	j.key(j.columns[i].Name)
	j.cell(j.columns[i].Type, &cells[i])
}

func (j *jsonEncoder) cell(t table.Type, cell *Cell) {
	switch {
	case cell.Null:
		j.put("null")
	case t == table.List:
		j.strings(cell.List)
	case t == table.Text:
		j.putQuoted(cell.Text)
	case t == table.Number && !strings.Contains(cell.Text, "."):
		// A reader that takes a column's type from its first rows would cut later decimals short.
		j.put(cell.Text)
		j.put(".0")
	default:
		j.put(cell.Text)
	}
}

// items writes the last member of the outermost object.
func (j *jsonEncoder) items() {
	j.key("items")
	j.array(len(j.doc.Items), func(i int) { j.item(j.doc.Items[i]) })
	j.close('}')
	j.putByte('\n')
}

func (j *jsonEncoder) item(it *item.Item) {
	if j.contains(it) {
		j.put(`"ERROR"`)
		return
	}
	if !j.enter(it) {
		return
	}
	j.open('{')
	if len(it.Types) > 0 {
		j.key("type")
		j.strings(it.Types)
	}
	j.field("id", it.ID)
	if len(j.path) == 1 && it.Syntax > standardSyntax {
		j.field("syntax", it.Syntax.String())
	}
	j.properties("properties", it.Properties)
	if len(it.Reverse) > 0 {
		j.properties("reverse", it.Reverse)
	}
	j.close('}')
	j.leave()
}

func (j *jsonEncoder) properties(key string, properties []item.Property) {
	j.key(key)
	j.open('{')
	for i := 0; i < len(properties) && j.ok(); i++ {
		values := properties[i].Values
		j.key(properties[i].Name)
		j.array(len(values), func(i int) {
			if v := &values[i]; v.Kind == item.Nested {
				j.item(v.Item)
			} else {
				j.putQuoted(v.Text)
			}
		})
	}
	j.close('}')
}
