package format

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/page/numbering"
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
)

const (
	dotHeader = "digraph items {\n  rankdir=LR;\n" +
		"  node [shape=box, fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\"];\n"
	dotFooter = "}\n"

	dotWidth  = 48 // code points of a name or value
	dotValues = 24 // lines of values in one box
)

// A dotEncoder draws a page as a cluster with a box for each item.
//
// https://graphviz.org/doc/info/lang.html
type dotEncoder struct {
	*encoder
	items   numbering.Items
	looping map[[2]*item.Item]bool
}

func (e *encoder) dot() {
	if len(e.doc.Items)+len(e.doc.Loops) == 0 {
		return
	}
	d := dotEncoder{encoder: e, looping: map[[2]*item.Item]bool{}}
	d.put("  subgraph cluster_")
	d.putLabel(0)
	d.put(" {\n    label=\"")
	d.putText(e.pageName(), nameWidth)
	d.put("\";\n")
	for _, it := range e.doc.Items {
		d.items.Number(it)
	}
	for _, loop := range e.doc.Loops {
		for _, edge := range loop.Edges {
			d.looping[[2]*item.Item{edge.From, edge.To}] = true
			d.edge(edge, ", style=dashed, color=red")
		}
	}
	for i := 0; i < len(d.items.List) && d.ok(); i++ {
		d.box(d.items.List[i])
		d.edges(d.items.List[i])
	}
	d.put("  }\n")
}

func (d *dotEncoder) putNode(it *item.Item) { d.putLabel(int32(d.items.Number(it))) }

func (d *dotEncoder) box(it *item.Item) {
	d.put("    ")
	d.putNode(it)
	d.put(` [label="`)
	if len(it.Types) == 0 {
		d.put(`(no type)\n`)
	}
	for _, name := range it.Types[:min(len(it.Types), dotValues)] {
		d.putText(name, dotWidth)
		d.put(`\n`)
	}
	if it.ID != "" {
		d.putText(it.ID, dotWidth)
		d.put(`\n`)
	}
	lines := 0
	for property, reverse := range allProperties(it) {
		for i := range property.Values {
			v := &property.Values[i]
			if v.Item != nil {
				continue
			}
			lines++
			if lines <= dotValues {
				d.put(directionMark(reverse))
				d.putText(property.Name, dotWidth)
				d.put(": ")
				d.putText(v.Text, dotWidth)
				d.put(`\l`)
			}
		}
	}
	if lines > dotValues {
		d.put("and ")
		d.putInt(lines - dotValues)
		d.put(` more\l`)
	}
	d.put("\"];\n")
}

func (d *dotEncoder) edges(from *item.Item) {
	for property, reverse := range allProperties(from) {
		for i := 0; i < len(property.Values) && d.ok(); i++ {
			if to := property.Values[i].Item; to != nil && !d.looping[[2]*item.Item{from, to}] {
				d.edge(item.Edge{From: from, To: to, Name: property.Name, Reverse: reverse}, "")
			}
		}
	}
}

func (d *dotEncoder) edge(edge item.Edge, style string) {
	d.put("    ")
	d.putNode(edge.From)
	d.put(" -> ")
	d.putNode(edge.To)
	d.put(` [label="`)
	d.putText(edge.Name, dotWidth)
	d.putByte('"')
	d.put(style)
	if edge.Reverse {
		d.put(", dir=back")
	}
	d.put("];\n")
}

// putText writes page text inside a quoted label, where Graphviz also reads backslashes and entities.
func (d *dotEncoder) putText(s string, width int) {
	from := len(d.out)
	d.out = display.AppendLine(d.out, s, width)
	if !slices.ContainsFunc(d.out[from:], isSpecialInDOT) {
		return
	}
	line := string(d.out[from:])
	d.out = d.out[:from]
	for _, c := range []byte(line) {
		if c == '"' || c == '\\' {
			d.putByte('\\')
		}
		d.putByte(c)
		if c == '&' {
			d.put("amp;")
		}
	}
}

func isSpecialInDOT(c byte) bool { return c == '"' || c == '\\' || c == '&' }
