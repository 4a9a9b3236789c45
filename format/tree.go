package format

import (
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
)

// Terminal colours.
const (
	bold   = "\x1b[1m"
	faint  = "\x1b[2m"
	yellow = "\x1b[1;33m"
	cyan   = "\x1b[36m"
	blue   = "\x1b[34m"
	plain  = "\x1b[0m"
)

// Widths in code points.
const (
	valueWidth = 100
	nameWidth  = 300
)

// A treeEncoder draws items as an outline for a terminal.
type treeEncoder struct {
	*encoder
	margin []byte
}

func (e *encoder) tree() {
	t := treeEncoder{encoder: e}
	if name := e.pageName(); name != "" {
		t.putStyled(bold, name, nameWidth)
		t.putByte('\n')
	}
	if len(e.doc.Items) == 0 {
		t.putStyled(faint, "(no items)", nameWidth)
		t.putByte('\n')
	}
	for _, it := range e.doc.Items {
		t.item(it)
	}
}

func (t *treeEncoder) putStyled(style, text string, width int) {
	if t.Color {
		t.put(style)
	}
	t.out = display.AppendLine(t.out, text, width)
	if t.Color {
		t.put(plain)
	}
}

// item ends the current line with an item's heading, and adds a line for each value.
func (t *treeEncoder) item(it *item.Item) {
	t.heading(it)
	if t.contains(it) {
		t.put(" (contains itself)\n")
		return
	}
	t.putByte('\n')
	if !t.enter(it) {
		return
	}
	left := len(it.Properties) + len(it.Reverse)
	for property, reverse := range allProperties(it) {
		left--
		for i := 0; i < len(property.Values) && t.ok(); i++ {
			last := left == 0 && i == len(property.Values)-1
			t.branch(directionMark(reverse), property.Name, &property.Values[i], last)
		}
	}
	t.leave()
}

// directionMark returns what is shown before a property's name.
func directionMark(reverse bool) string {
	if reverse {
		return "← "
	}
	return ""
}

func (t *treeEncoder) heading(it *item.Item) {
	if len(it.Types) == 0 {
		t.putStyled(yellow, "(no type)", nameWidth)
	}
	for i, name := range it.Types {
		if i > 0 {
			t.putByte(' ')
		}
		t.putStyled(yellow, name, nameWidth)
	}
	if it.ID != "" {
		t.put(" <")
		t.putStyled(blue, it.ID, nameWidth)
		t.putByte('>')
	}
	if len(t.path) == 0 && it.Span.Line > 0 {
		t.put("  ")
		t.putStyled(faint, it.Syntax.String()+" at "+it.Span.String(), nameWidth)
	}
}

func (t *treeEncoder) branch(mark, name string, v *item.Value, last bool) {
	fork, stem := "├─ ", "│  "
	if last {
		fork, stem = "└─ ", "   "
	}
	t.out = append(t.out, t.margin...)
	t.put(fork)
	t.put(mark)
	t.putStyled(cyan, name, nameWidth)
	t.put(": ")
	switch v.Kind {
	case item.Nested:
		t.margin = append(t.margin, stem...)
		t.item(v.Item)
		t.margin = t.margin[:len(t.margin)-len(stem)]
		return
	case item.URL, item.Reference:
		t.putStyled(blue, v.Text, valueWidth)
	default:
		t.out = display.AppendLine(t.out, v.Text, valueWidth)
	}
	t.putByte('\n')
}
