package format

import "github.com/itemgraph/itemgraph/item"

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
	if j.putByte(':'); j.spread {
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

func (j *jsonEncoder) strings(list []string) {
	j.array(len(list), func(i int) { j.putQuoted(list[i]) })
}

// https://html.spec.whatwg.org/multipage/microdata.html#json
func (e *encoder) json() {
	j := jsonEncoder{encoder: e, spread: e.Indent}
	if len(e.Fields) == 0 {
		j.open('{')
		j.items()
		return
	}
	j.open('[')
	e.fieldRows(func(cells row) {
		j.next()
		j.row(cells)
	})
	j.close(']')
	j.putByte('\n')
}

func (e *encoder) jsonLine() {
	j := jsonEncoder{encoder: e}
	if len(e.Fields) == 0 {
		j.openLine()
		j.items()
		return
	}
	e.fieldRows(func(cells row) {
		j.row(cells)
		j.putByte('\n')
	})
}

func (j *jsonEncoder) row(cells row) {
	j.openLine()
	for i, texts := range cells {
		j.key(j.Fields[i].String())
		j.strings(texts)
	}
	j.close('}')
}

func (j *jsonEncoder) openLine() {
	j.open('{')
	j.key("page")
	j.putQuoted(j.pageName())
	j.field("record", j.doc.Record.ID)
	j.field("date", j.doc.Record.Date)
	if j.doc.Record.Truncated {
		j.key("truncated")
		j.put("true")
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
	if len(j.path) == 1 && it.Syntax > item.Microdata {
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
