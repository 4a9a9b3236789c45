package format

import (
	"bytes"
	"io"
	"math"
	"slices"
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
	sample  [][]shownCell
	started bool

	// The latest row and its line stay, since the next may repeat their start.
	row    []shownCell
	line   []byte
	starts []int // of each column in the line
	out    []byte
}

// A shownCell is a harmless line, with its width.
type shownCell struct {
	text  string
	width int
}

func shown(text string) shownCell {
	text = display.Line(text, longestCell)
	return shownCell{text, display.Width(text)}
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
	t.row = make([]shownCell, len(t.columns))
	t.starts = make([]int, len(t.columns)+1)
	if options.Table != nil {
		t.failure = len(t.columns) - 1
	}
	return t
}

func harmlessLine(text string) string { return display.Line(text, longestCell) }

func (t *alignedTable) WriteRow(row Row) error {
	for i := row.Repeated; i < len(row.Cells); i++ {
		c := &t.columns[i]
		text := row.Cells[i].Text
		if list := row.Cells[i].List; len(list) > 0 {
			text = strings.Join(list, "; ")
		}
		if c.name == inputColumn && text == row.Cells[0].Text {
			text = "" // it would say nothing new
		}
		if text != t.row[i].text {
			t.row[i] = shown(text)
			c.natural = max(c.natural, t.row[i].width)
		}
	}
	if t.started {
		return t.writeCells("", t.row, row.Repeated)
	}
	t.sample = append(t.sample, slices.Clone(t.row))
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
func (t *alignedTable) writeUpright(cells []shownCell) error {
	nameWidth := 0
	for i, c := range t.columns {
		if cells[i].text != "" {
			nameWidth = max(nameWidth, min(display.Width(c.name), t.width/2))
		}
	}
	for i, c := range t.columns {
		if cells[i].text == "" {
			continue
		}
		name := t.styled(bold, fitted(c.name, nameWidth))
		value := cut(cells[i].text, t.width-nameWidth-len(gap), c.middle)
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
	names := make([]shownCell, len(t.columns))
	for i, c := range t.columns {
		if i != t.failure {
			names[i] = shown(c.name)
		}
	}
	err := t.writeCells(bold, names, 0)
	for i := 0; i < len(t.sample) && err == nil; i++ {
		err = t.writeCells("", t.sample[i], 0)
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
			isEmpty := c.natural == 0
			onlyRepeatsPage := isEmpty && c.name == inputColumn
			if isEmpty != empty || i == t.failure || onlyRepeatsPage {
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

// writeCells writes a row, of which so many cells are those of the row before.
func (t *alignedTable) writeCells(style string, cells []shownCell, repeated int) error {
	t.line = t.line[:t.starts[repeated]]
	for i := repeated; i < len(cells); i++ {
		if c := &t.columns[i]; c.width > 0 {
			t.line = append(c.appendFitted(t.line, cells[i]), gap...)
		}
		t.starts[i+1] = len(t.line)
	}
	if t.failure >= 0 && cells[t.failure].text != "" {
		return t.writeLine(style, string(t.line[:t.starts[1]])+"error: "+cells[t.failure].text)
	}
	line := bytes.TrimRight(t.line, " ")
	if style != "" || len(line) > t.width { // no character is wider than its bytes
		return t.writeLine(style, string(line))
	}
	t.out = append(append(t.out[:0], line...), '\n')
	_, err := t.w.Write(t.out)
	return err
}

// appendFitted cuts or pads a cell to the column's width. A number that is too wide pushes its neighbours aside.
func (c *alignedColumn) appendFitted(line []byte, cell shownCell) []byte {
	if c.numeric {
		return append(appendSpaces(line, c.width-cell.width), cell.text...)
	}
	if cell.width > c.width {
		cell.text = cut(cell.text, c.width, c.middle)
		cell.width = display.Width(cell.text)
	}
	return appendSpaces(append(line, cell.text...), c.width-cell.width)
}

func appendSpaces(line []byte, count int) []byte {
	const spaces = "                                                                "
	for ; count > 0; count -= len(spaces) {
		line = append(line, spaces[:min(count, len(spaces))]...)
	}
	return line
}

// fitted cuts or pads a harmless line to a width.
func fitted(text string, width int) string {
	column := alignedColumn{width: width}
	return string(column.appendFitted(nil, shownCell{text, display.Width(text)}))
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
