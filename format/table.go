package format

import (
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// A table has a row for each top-level item and a column for each field. With
// no fields it has a row for each value, and these columns after "page".
var valueColumns = []string{"item", "syntax", "type", "id", "property", "reverse", "value", "kind", "lang", "value_item"}

var kindNames = [...]string{
	item.Text: "text", item.URL: "url", item.Nested: "item", item.Reference: "reference", item.Time: "time",
	item.TimeText: "time", item.Data: "data", item.Number: "number", item.Typed: "text",
}

// A row has a list of strings in each cell. It is good until the next one.
type row [][]string

func (o *Options) columns() []string {
	names := []string{"page"}
	if len(o.Fields) == 0 {
		return append(names, valueColumns...)
	}
	for _, f := range o.Fields {
		names = append(names, f.String())
	}
	return names
}

// fieldRows passes on each top-level item's row, without its page.
func (e *encoder) fieldRows(use func(row)) {
	cells := make(row, len(e.Fields))
	var walker query.Walker
	for _, it := range e.doc.Items {
		for i, f := range e.Fields {
			cells[i] = walker.Strings(f, it)
			size := 0
			for _, text := range cells[i] {
				size += len(text) + 1
			}
			if walker.Cost() > e.maxSize {
				e.refuse(limit.ResultSize)
			}
			if !e.charge(size) {
				return
			}
		}
		use(cells)
	}
}

// charge counts bytes against the result's size before they are written, and reports whether they fit.
func (e *encoder) charge(size int) bool {
	e.charged += size
	if e.charged > e.maxSize {
		e.refuse(limit.ResultSize)
	}
	return e.ok()
}

// valueRows passes on a row for each value, in two parts: the cells about its
// page and item, once for the item, and its own. Items are numbered from 1
// within their page, and a shared item's values come once.
func (e *encoder) valueRows(useOwner, useValue func([]string)) {
	var items numbering
	for _, it := range e.doc.Items {
		items.number(it)
	}
	var cells [6]string
	for i := 0; i < len(items.list); i++ {
		it := items.list[i]
		cells[0], cells[1], cells[2], cells[3], cells[4] = e.pageName(), strconv.Itoa(i+1), it.Syntax.String(), strings.Join(it.Types, " "), it.ID
		useOwner(cells[:ownerCells])
		ownerSize := len(cells[0]) + len(cells[3]) + len(cells[4])
		for p := range len(it.Properties) + len(it.Reverse) {
			property, mark := propertyAt(it, p)
			for j := range property.Values {
				v, target := &property.Values[j], ""
				if v.Item != nil {
					target = strconv.Itoa(int(items.number(v.Item)) + 1)
				}
				cells[0], cells[1], cells[2], cells[3], cells[4], cells[5] = property.Name, strconv.FormatBool(mark != ""), v.Text, kindName(v), v.Lang, target
				if !e.charge(ownerSize + len(property.Name) + len(v.Text)) {
					return
				}
				useValue(cells[:])
			}
		}
	}
}

// ownerCells is the number of columns that are the same for all of an item's values.
const ownerCells = 5

func kindName(v *item.Value) string {
	if v.Kind == item.Typed {
		if _, datatype := splitIRI(v.Datatype()); datatype != "" {
			return datatype
		}
	}
	return kindNames[v.Kind]
}

// A numbering gives items numbers from 0, in the order in which they are met.
type numbering struct {
	numbers map[*item.Item]int32
	list    []*item.Item
}

func (n *numbering) number(it *item.Item) int32 {
	number, ok := n.numbers[it]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[*item.Item]int32{}
		}
		number = int32(len(n.list))
		n.numbers[it], n.list = number, append(n.list, it)
	}
	return number
}
