package format

import (
	"io"
	"math"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/table"
)

const (
	sampleRows   = 50  // decide the layout, and are all that is ever held
	longestCell  = 500 // code points that are kept of a cell
	widestColumn = 60  // this and the following are in a terminal's columns
	narrowText   = 14  // what a column of text can be squeezed to
	narrowLine   = 20  // the least width that is heeded
	gap          = "  "
)

// An alignedTable writes rows for a person to read. Its first rows decide which columns
// are shown and how wide they are, and later rows are written as they come.
type alignedTable struct {
	w       io.Writer
	columns []alignedColumn
	width   int
	color   bool
	failure int // the column of errors, which run across the others; -1 if there is none
	sample  [][]string
	started bool
}

type alignedColumn struct {
	name    string
	numeric bool
	natural int  // the width of its widest cell so far; 0 while all are empty
	width   int  // 0 if it is not shown
	middle  bool // it is cut in the middle, since both ends of an address tell
}

func openAligned(w io.Writer, options *Options) RowWriter {
	t := &alignedTable{w: w, width: math.MaxInt32, color: options.Color, failure: -1}
	if options.Width > 0 {
		t.width = max(options.Width, narrowLine)
	}
	for i, c := range options.columns() {
		t.columns = append(t.columns, alignedColumn{
			name:    harmlessLine(c.Name),
			numeric: c.Type == table.Number || c.Type == table.Integer,
			middle:  i == 0 || c.Name == inputColumn,
		})
	}
	if options.Table != nil {
		t.failure = len(t.columns) - 1
	}
	return t
}

func harmlessLine(text string) string { return string(display.AppendLine(nil, text, longestCell)) }

func (t *alignedTable) WriteRow(row Row) error {
	texts := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		c := &t.columns[i]
		if c.name == inputColumn && cell.Text == row.Cells[0].Text {
			continue // it would say nothing new
		}
		texts[i] = harmlessLine(cell.Text + strings.Join(cell.List, "; "))
		c.natural = max(c.natural, display.Width(texts[i]))
	}
	if t.started {
		return t.writeLine("", t.line(texts))
	}
	t.sample = append(t.sample, texts)
	if len(t.sample) < sampleRows {
		return nil
	}
	return t.start(true)
}

func (t *alignedTable) Close() error {
	if len(t.sample) == 1 {
		return t.writeUpright(t.sample[0])
	}
	if !t.started {
		if err := t.start(false); err != nil {
			return err
		}
	}
	var hidden []string
	for i, c := range t.columns {
		if c.width == 0 && c.natural > 0 && i != t.failure {
			hidden = append(hidden, c.name)
		}
	}
	if hidden == nil {
		return nil
	}
	return t.writeLine(faint, "No room for "+strings.Join(hidden, ", ")+". Other formats have every column.")
}

// writeUpright gives each cell of a lone row its own line, so that there is room for all.
func (t *alignedTable) writeUpright(texts []string) error {
	nameWidth := 0
	for i, c := range t.columns {
		if texts[i] != "" {
			nameWidth = max(nameWidth, min(display.Width(c.name), t.width/2))
		}
	}
	for i, c := range t.columns {
		if texts[i] == "" {
			continue
		}
		name := t.styled(bold, alignedColumn{width: nameWidth}.fit(c.name))
		value := cut(texts[i], t.width-nameWidth-len(gap), c.middle)
		if _, err := io.WriteString(t.w, name+gap+value+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// start writes the heading and the sample.
func (t *alignedTable) start(moreMayCome bool) error {
	t.started = true
	t.layOut(moreMayCome || len(t.sample) == 0)
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		if i != t.failure {
			names[i] = c.name
		}
	}
	err := t.writeLine(bold, t.line(names))
	for i := 0; i < len(t.sample) && err == nil; i++ {
		err = t.writeLine("", t.line(t.sample[i]))
	}
	t.sample = nil
	return err
}

// layOut shows as many columns as fit when squeezed, from the left, and shares out the room that is left.
func (t *alignedTable) layOut(withEmpty bool) {
	room := t.width + len(gap)
	show := func(empty bool) {
		for i := range t.columns {
			c := &t.columns[i]
			if (c.natural == 0) != empty || i == t.failure || empty && c.name == inputColumn {
				continue
			}
			if width := c.least(); width+len(gap) <= room {
				c.width = width
				room -= width + len(gap)
			}
		}
	}
	show(false)
	if withEmpty {
		show(true)
	}
	for grew := true; grew; {
		grew = false
		for i := range t.columns {
			if c := &t.columns[i]; room > 0 && c.width > 0 && c.width < min(c.natural, widestColumn) {
				c.width++
				room--
				grew = true
			}
		}
	}
}

// least returns the width that a column needs to be of use. A number that is cut is of none.
func (c alignedColumn) least() int {
	content := min(c.natural, narrowText)
	if c.numeric {
		content = c.natural
	}
	return max(content, min(display.Width(c.name), widestColumn), 1)
}

func (t *alignedTable) line(texts []string) string {
	var cells []string
	for i, c := range t.columns {
		if c.width > 0 {
			cells = append(cells, c.fit(texts[i]))
		}
	}
	if t.failure >= 0 && texts[t.failure] != "" {
		cells = append(cells[:min(len(cells), 1)], "error: "+texts[t.failure])
	}
	return strings.TrimRight(strings.Join(cells, gap), " ")
}

// fit cuts or pads text to the column's width. A number that is too wide pushes its neighbours aside.
func (c alignedColumn) fit(text string) string {
	if c.numeric {
		return strings.Repeat(" ", max(0, c.width-display.Width(text))) + text
	}
	text = cut(text, c.width, c.middle)
	return text + strings.Repeat(" ", max(0, c.width-display.Width(text)))
}

func (t *alignedTable) writeLine(style, line string) error {
	_, err := io.WriteString(t.w, t.styled(style, cut(line, t.width, false))+"\n")
	return err
}

func (t *alignedTable) styled(style, text string) string {
	if !t.color || style == "" {
		return text
	}
	return style + text + plain
}

// cut shortens text to a width, between whole characters as a person sees them, and marks the place.
func cut(text string, width int, inMiddle bool) string {
	excess := display.Width(text) - width
	if excess <= 0 {
		return text
	}
	headRoom := width - 1
	if inMiddle {
		headRoom /= 3
	}
	head := display.Prefix(text, headRoom)
	if !inMiddle {
		return head + "…"
	}
	return head + "…" + display.Without(text[len(head):], excess+1)
}
